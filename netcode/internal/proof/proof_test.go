package proof

import (
	"errors"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/hindsight/hindsight/netcode/core"
)

const password = "open sesame"

var (
	binding = []byte("a handshake")
	start   = time.Unix(1e9, 0)
)

func host(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, byte(n >> 8), byte(n)}) }

func newChecker(t testing.TB) *Checker {
	t.Helper()
	c, err := NewChecker(map[Role]string{Player: password, Admin: password})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// challenged runs an exchange with a player's checker up to the client's proof.
func challenged(t testing.TB, c *Checker, role Role, given string, binding []byte) (p *Prover, x *Exchange, proof string) {
	t.Helper()
	p, opening := NewProver(role, given, binding)
	x, err := c.Begin(start, host(1), Player, opening)
	if err != nil {
		t.Fatal(err)
	}
	challenge, err := x.Challenge()
	if err != nil {
		t.Fatal(err)
	}
	proof, ok := p.Step(challenge)
	if !ok {
		t.Fatal("the client refuses a sound challenge")
	}
	return p, x, proof
}

func TestBothEndsAcceptTheRightPasswordOnce(t *testing.T) {
	p, x, proof := challenged(t, newChecker(t), Player, password, binding)
	confirmation, err := x.Confirm(start, binding, proof)
	reply, ok := p.Step(confirmation)
	if err != nil || reply != "" || !ok {
		t.Errorf("the server says %v, and the client %q, %t, want both content", err, reply, ok)
	}
	if _, err := x.Confirm(start, binding, proof); !errors.Is(err, core.ErrMalformed) {
		t.Errorf("the same proof again gives %v, want it refused", err)
	}
}

// Anything that is made from the server's key would let the client try guesses offline.
func TestWrongProofGetsNothingFromTheServer(t *testing.T) {
	for name, c := range map[string]struct {
		role              Role
		password, binding string
	}{
		"another password":              {Player, "Open sesame", string(binding)},
		"another role":                  {Admin, password, string(binding)},
		"passed on from a go-between's": {Player, password, "another handshake"},
	} {
		_, x, proof := challenged(t, newChecker(t), c.role, c.password, []byte(c.binding))
		confirmation, err := x.Confirm(start, binding, proof)
		if confirmation != "" || !errors.Is(err, core.ErrWrongPassword) {
			t.Errorf("%s: got %q, %v, want only a refusal", name, confirmation, err)
		}
	}
}

func TestClientRefusesAConfirmationThatIsABluff(t *testing.T) {
	for name, bluff := range map[string]func(proof string) string{
		"nothing":       func(string) string { return "" },
		"its own proof": func(proof string) string { return proof },
		"zeros":         func(proof string) string { return strings.Repeat("\x00", len(proof)) },
	} {
		p, _, proof := challenged(t, newChecker(t), Player, password, binding)
		if _, ok := p.Step(bluff(proof)); ok {
			t.Errorf("the client accepts %s, want it refused", name)
		}
	}
}

func TestNumbersThatWouldFixTheKeyOrCostMoreAreRefused(t *testing.T) {
	for name, number := range map[string]string{
		"nothing":      "",
		"zero":         strings.Repeat("\x00", publicSize),
		"the modulus":  string(group.N().Bytes()),
		"its double":   string(new(big.Int).Lsh(group.N(), 1).Bytes()),
		"a longer one": strings.Repeat("7", publicSize+1),
	} {
		p, _ := NewProver(Player, password, binding)
		if proof, ok := p.Step(number); ok || proof != "" {
			t.Errorf("%s as a challenge gets %q, %t, want no proof", name, proof, ok)
		}
		x, err := newChecker(t).Begin(start, host(1), Player, number)
		if err == nil {
			_, err = x.Challenge()
		}
		if !errors.Is(err, core.ErrMalformed) {
			t.Errorf("%s as an opening gives %v, want %v", name, err, core.ErrMalformed)
		}
	}
}

func TestGuessesThatAreOpenedTogetherAreLimitedToo(t *testing.T) {
	c := newChecker(t)
	_, last, right := challenged(t, c, Player, password, binding)
	for range guessBurst {
		_, x, proof := challenged(t, c, Player, "a guess", binding)
		if _, err := x.Confirm(start, binding, proof); !errors.Is(err, core.ErrWrongPassword) {
			t.Fatalf("a guess gives %v, want %v", err, core.ErrWrongPassword)
		}
	}
	if _, err := last.Confirm(start, binding, right); !errors.Is(err, core.ErrGuessing) {
		t.Errorf("the right password after %d guesses gives %v, want %v", guessBurst, err, core.ErrGuessing)
	}
}

func FuzzMessagesOfStrangersProveNothing(f *testing.F) {
	f.Add(strings.Repeat("\x00", publicSize-1)+"\x01", strings.Repeat("\x00", 32))
	f.Add(strings.Repeat("\xff", publicSize), "")
	f.Fuzz(func(t *testing.T, first, second string) {
		p, _ := NewProver(Player, password, binding)
		p.Step(first)
		if _, ok := p.Step(second); ok {
			t.Error("the client is content, want it to refuse")
		}
		x, err := newChecker(t).Begin(start, host(1), Player, first)
		if err != nil {
			return
		}
		_, _ = x.Challenge() // Confirm must refuse whether or not this has
		if _, err := x.Confirm(start, binding, second); err == nil {
			t.Error("the server is content, want it to refuse")
		}
	})
}

func BenchmarkClientSide(b *testing.B) {
	_, challenge := NewProver(Player, password, binding) // any number of the group costs the same
	for b.Loop() {
		p, _ := NewProver(Player, password, binding)
		if _, ok := p.Step(challenge); !ok {
			b.Fatal("the challenge is refused")
		}
	}
}

func BenchmarkServerSide(b *testing.B) {
	c, now := newChecker(b), start
	_, opening := NewProver(Player, password, binding)
	for b.Loop() {
		now = now.Add(guessInterval)
		x, err := c.Begin(now, host(1), Player, opening)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := x.Challenge(); err != nil {
			b.Fatal(err)
		}
		if _, err := x.Confirm(now, binding, "a guess"); !errors.Is(err, core.ErrWrongPassword) {
			b.Fatal(err)
		}
	}
}
