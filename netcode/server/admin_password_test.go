package server_test

import (
	"strings"
	"testing"

	"github.com/hindsight/hindsight/internal/yardtest"
)

func TestAdminsPasswordMustDifferFromThePlayers(t *testing.T) {
	config := yardtest.Yard{}.Server()
	config.Password = "caf\u00e9 au lait"
	for password, refused := range map[string]bool{"caf\u00e9 au lait": true, " cafe\u0301 au lait\n": true, "Caf\u00e9 au lait": false, "": false} {
		config.AdminPassword = password
		err := config.Validate()
		if refused != (err != nil) || refused && !strings.Contains(err.Error(), "same as the players'") {
			t.Errorf("the admin's password %q gives the error %v, want refused: %v", password, err, refused)
		}
	}
}
