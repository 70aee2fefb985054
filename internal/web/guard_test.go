package web_test

import (
	"net/http"
	"testing"

	"github.com/hindsight/hindsight/internal/web/weblink"
	"github.com/hindsight/hindsight/internal/web/webtest"
)

func lockedServer(t *testing.T) *webtest.Server {
	return webtest.Serve(t, func(s *webtest.Setup) { s.Server.Password = "Sésame" })
}

func statusWith(t *testing.T, s *webtest.Server, path, authorization string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+path, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", authorization)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestOverheardProofOpensNothingElse(t *testing.T) {
	s := lockedServer(t)
	used := s.Prove(t, "rounds", " Se\u0301same\n")
	if got := statusWith(t, s, "rounds", used); got != http.StatusOK {
		t.Fatalf("the password in another spelling gets %d, want 200", got)
	}
	overheard, _ := weblink.ParseStep(used)
	fresh, _ := weblink.ParseStep(s.Prove(t, "rounds", "a guess"))
	fresh.Message = overheard.Message
	for name, authorization := range map[string]string{
		"the same proof again":         used,
		"that proof in a new exchange": fresh.String(),
		"a proof for another path":     s.Prove(t, "rounds/0123abcd", "Sésame"),
		"the password in lower case":   s.Prove(t, "rounds", "sésame"),
		"an opening that is no number": weblink.Step{Message: "hello"}.String(),
		"another scheme":               "SCRAM-SHA-256 sid=, data=",
	} {
		if got := statusWith(t, s, "rounds", authorization); got != http.StatusUnauthorized {
			t.Errorf("%s gets %d, want 401", name, got)
		}
	}
}
