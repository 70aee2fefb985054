package invite

import (
	"errors"
	"net/netip"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

func sample() Invite {
	return Invite{
		Key:     core.PublicKey{1, 2, 3, 31: 32},
		Direct:  []netip.AddrPort{netip.MustParseAddrPort("203.0.113.7:7420"), netip.MustParseAddrPort("[2001:db8::7]:7421")},
		Relay:   "https://relay.example.org",
		HostID:  "\x00\xffid",
		Room:    "Küche",
		Expires: time.Unix(1_800_000_000, 0),
	}
}

// released is the sample as the first release with invites wrote it. It is never written again.
const released = "hsinvite139k04106000000000000000000000000000000000000000000000g6pjej0010djr0e43hsz0j400gve" +
	"0000000000000000000weft6b8eht70wst5wqq4sbcc5wjwsbrc5pq0v355sqq4sr403zpjs069f1vrrv8cpd69kp6"

func TestInviteOfTheFirstVersionStillOpens(t *testing.T) {
	got, err := Parse(released)
	if err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %+v (%v), want %s", got.Direct, err, sample())
	}
}

func TestInviteIsAShortLineOfLettersAndDigits(t *testing.T) {
	in := Invite{Key: sample().Key, Direct: sample().Direct[:1], Expires: sample().Expires}
	if line := in.String(); !regexp.MustCompile(`^[a-z0-9]{1,100}$`).MatchString(line) {
		t.Errorf("got %q, want at most 100 letters and digits", line)
	}
}

func TestInviteIsFoundAgainInWhatAChatMakesOfIt(t *testing.T) {
	line := sample().String()
	every := func(n int, gap string) string {
		return regexp.MustCompile(strings.Repeat(".", n)).ReplaceAllString(line, "${0}"+gap)
	}
	for name, text := range map[string]string{
		"alone":            line,
		"a sentence":       "This month's invite is “" + line + "”. See you at 8",
		"a full stop":      line + ".",
		"Markdown":         "**_`" + line + "`_**",
		"a file":           "\ufeff" + line + "\r\n",
		"wrapped":          every(5, "\r\n"),
		"quoted in a mail": "> " + every(60, "\n> "),
		"hyphenated":       every(30, "-\n"),
		"zero-width":       every(3, "\u200b\u00ad\u2060"),
		"capitals":         strings.ToUpper(line),
		"full-width":       strings.Map(func(r rune) rune { return r + '０' - '0' }, line),
		"typed from paper": line[:12] + strings.NewReplacer("0", "O", "1", "l").Replace(line[12:]),
		"a link":           "https://relay.example.org/#" + line,
		"after a preview":  line[:30] + "… " + line,
		"glued to words":   "join" + line + "now",
	} {
		got, err := Parse(text)
		if err != nil || !reflect.DeepEqual(got, sample()) || !Is(text) {
			t.Errorf("%s: %q gave %v (%v), want the invite", name, text, got, err)
		}
	}
}

func TestAddressIsNotTakenForAnInvite(t *testing.T) {
	for _, text := range []string{"", "192.168.1.20", "[::1]:7420", "hs1.example.org", "mathsinvite.example.org:7420"} {
		if _, err := Parse(text); !errors.Is(err, ErrNone) || Is(text) {
			t.Errorf("%q gave %v, want %v", text, err, ErrNone)
		}
	}
}

func TestInviteThatIsCutAnywhereSaysSo(t *testing.T) {
	line := sample().String()
	for end := len(prefix); end < len(line); end++ {
		if _, err := Parse(line[:end] + "…"); !errors.Is(err, ErrCutShort) {
			t.Errorf("cut after %d characters: got %v, want %v", end, err, ErrCutShort)
		}
	}
}

func TestInviteWithAnyCharacterChangedIsDamagedOrMeansTheSame(t *testing.T) {
	line := sample().String()
	for at := len(prefix) + 1; at < len(line); at++ {
		for _, r := range alphabet + "u" {
			got, err := Parse(line[:at] + string(r) + line[at+1:])
			unchanged := err == nil && reflect.DeepEqual(got, sample()) // the last character has bits to spare
			if !unchanged && !errors.Is(err, ErrDamaged) {
				t.Fatalf("%c at %d: got %v, want %v", r, at, err, ErrDamaged)
			}
		}
	}
}

func TestNewerInviteIsToldFromADamagedOne(t *testing.T) {
	if _, err := Parse(seal(version+1, []byte("whatever it holds"))); !errors.Is(err, ErrNewer) {
		t.Errorf("a newer invite gave %v, want %v", err, ErrNewer)
	}
	if _, err := Parse(strings.Replace(sample().String(), prefix+"1", prefix+"2", 1)); !errors.Is(err, ErrDamaged) {
		t.Errorf("a damaged version gave %v, want %v", err, ErrDamaged)
	}
	if _, err := Parse(seal(version, append(sample().marshal(), "a later field"...))); err != nil {
		t.Errorf("an added field gave %v, want it ignored", err)
	}
}

func TestInviteExpiresAndSaysWhen(t *testing.T) {
	in := sample()
	if err := in.Check(in.Expires.Add(-time.Second)); err != nil {
		t.Errorf("a second before: got %v, want no error", err)
	}
	err := in.Check(in.Expires.UTC())
	if !errors.Is(err, ErrExpired) || !strings.Contains(err.Error(), "15 January 2027 at 08:00") {
		t.Errorf("got %v, want %v with the date", err, ErrExpired)
	}
}

func TestUnsoundFieldsAreNeitherWrittenNorRead(t *testing.T) {
	at := func(address string) func(*Invite) {
		return func(in *Invite) { in.Direct[0] = netip.MustParseAddrPort(address) }
	}
	for name, spoil := range map[string]func(*Invite){
		"no key":          func(in *Invite) { in.Key = core.PublicKey{} },
		"no way":          func(in *Invite) { *in = Invite{Key: in.Key, Expires: in.Expires} },
		"many addresses":  func(in *Invite) { in.Direct = append(in.Direct, in.Direct[0], in.Direct[0], in.Direct[0]) },
		"multicast":       at("224.0.0.1:7420"),
		"broadcast":       at("255.255.255.255:7420"),
		"link-local":      at("169.254.1.1:7420"),
		"port 0":          at("203.0.113.7:0"),
		"escape in relay": func(in *Invite) { in.Relay = "\x1b[2J" },
		"long id":         func(in *Invite) { in.HostID = strings.Repeat("x", MaxHostID+1) },
		"two-line room":   func(in *Invite) { in.Room = "a\nb" },
		"no expiry":       func(in *Invite) { in.Expires = time.Unix(0, 0) },
	} {
		in := sample()
		spoil(&in)
		_, err := Parse(seal(version, in.marshal()))
		if in.String() != "" || !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: written as %q and read with %v, want nothing and %v", name, in, err, ErrDamaged)
		}
	}
}

// Each input is tried as a text, and as the bytes under a sound checksum.
func FuzzInviteIsRefusedOrSurvivesBeingWrittenAgain(f *testing.F) {
	f.Add(sample().String())
	f.Add(string(sample().marshal()))
	f.Fuzz(func(t *testing.T, input string) {
		for _, text := range []string{input, seal(version, []byte(input[:min(len(input), 1000)]))} {
			in, err := Parse(text)
			if err != nil {
				continue
			}
			again, err := Parse(in.String())
			if err != nil || !reflect.DeepEqual(again, in) {
				t.Errorf("%q became %q (%v)", in, again, err)
			}
		}
	})
}
