package tab

// Question is what the page's form asks a guest. The form is HTML, so that it works while the game downloads, and with a
// phone's own keyboard. It offers the name that this tab has used, or else the saved one unless another tab plays under that.
type Question struct {
	Server string `json:"server"` // its name
	Room   string `json:"room"`
	Watch  bool   `json:"watch"` // the first button is to watch, and the second to play

	Locked      bool   `json:"locked"`      // the server is known to want a password
	MayBeLocked bool   `json:"mayBeLocked"` // it is not known whether it does
	Password    string `json:"password"`    // one that has worked, to begin with
	Fault       string `json:"fault"`       // with the last answer

	NeedsInvite bool `json:"needsInvite"` // the page has no server, and asks for nothing but an invite
}

// Answer is what a guest has put into the form.
type Answer struct {
	Name, Password, Invite string
	Watch                  bool
	Menu                   bool // the guest would rather go to the main menu
}
