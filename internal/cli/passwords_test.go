package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func passwordOf(t *testing.T, args ...string) (string, error) {
	t.Helper()
	f := NewFlags("test", "")
	password := f.Password("to test")
	if _, err := f.Read(args, io.Discard); err != nil {
		t.Fatal(err)
	}
	return password()
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "password.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPasswordIsTheSameHoweverItWasSaved(t *testing.T) {
	const want = "Thé 1"
	for name, content := range map[string]string{
		"bare":                   "Thé 1",
		"by echo under cmd.exe":  "Thé 1 \r\n",
		"among blank lines":      "\n\tThé 1\n \n",
		"with a byte order mark": "\ufeffThé 1\r\n",
		"decomposed":             "The\u0301 1\n",
		"copied from a chat":     "\u200eThé\u00a01\u200b",
		"by PowerShell":          "\xff\xfeT\x00h\x00\xe9\x00 \x001\x00\r\x00\n\x00",
		"in big-endian UTF-16":   "\xfe\xff\x00T\x00h\x00\xe9\x00 \x001",
	} {
		if got, err := passwordOf(t, "-password-file", fileWith(t, content)); got != want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, want)
		}
	}
	if got, err := passwordOf(t, "-password", " The\u0301 1\r"); got != want || err != nil {
		t.Errorf("as a flag: got %q, %v, want %q", got, err, want)
	}
	if got, err := passwordOf(t); got != "" || err != nil {
		t.Errorf("without a flag: got %q, %v, want no password", got, err)
	}
}

func TestPasswordThatIsEmptyOrNoTextIsRefusedWithTheReason(t *testing.T) {
	for _, c := range []struct{ flag, value, want string }{
		{"-password", "", "-password is empty"},
		{"-password", " \t", "-password is empty"},
		{"-password", "Th\xe9", "not valid UTF-8"},
		{"-password-file", "", "-password-file names no file"},
		{"-password-file", fileWith(t, ""), "is empty or blank"},
		{"-password-file", fileWith(t, "\ufeff \r\n"), "is empty or blank"},
		{"-password-file", fileWith(t, "Th\xe9\n"), "save it as UTF-8"},
		{"-password-file", fileWith(t, "\ufeffTh\xe9\n"), "save it as UTF-8"},
		{"-password-file", fileWith(t, "T\x00e\x00a\x00"), "save it as UTF-8"},
		{"-password-file", fileWith(t, "one\ntwo\n"), "on one line"},
		{"-password-file", fileWith(t, strings.Repeat("x", maxPasswordFile+1)), "the limit"},
	} {
		if got, err := passwordOf(t, c.flag, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q gives %q, %v, want an error with %q", c.flag, c.value, got, err, c.want)
		}
	}
}
