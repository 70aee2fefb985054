package menu

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hindsight/hindsight/overlay/controls"
	"github.com/hindsight/hindsight/overlay/form"
	"github.com/hindsight/hindsight/overlay/screen"
	"github.com/hindsight/hindsight/overlay/settings"
	"github.com/hindsight/hindsight/overlay/widget"
)

// keysSheet changes which key or mouse button does what.
type keysSheet struct {
	form.Form
	waiting bool       // for the key of the action that has the focus
	clash   *form.Form // nil unless that key is another action's
	wanted  controls.Button
}

func saveKeys(env *screen.Env) { env.Change(func(s *settings.Settings) { s.Keys = env.Keys.Names() }) }

func (k *keysSheet) update(env *screen.Env) (done bool) {
	ui := &env.UI
	actions := env.Keys.Actions()
	onAction := k.Focus < len(actions) // and not on one of the buttons below them
	var action *controls.Action
	if onAction {
		action = actions[k.Focus]
	}
	if k.waiting {
		k.listen(env, action)
		ui.Input = widget.NoInput() // this frame's keys are spoken for
	}
	if k.clash != nil {
		k.settleClash(env, action)
		return false
	}
	if onAction && (ui.Key(ebiten.KeyDelete, ebiten.KeyBackspace) || env.Pad.Pressed(controls.PadY)) {
		env.Keys.Clear(action)
		saveKeys(env)
	}
	note := "Choose an action, then press its new key or mouse button. Delete leaves it with none. The list scrolls."
	screen.Sheet(env, &k.Form, "Keys", note, 520, len(actions)+2, func() {
		for row, action := range actions {
			keys := env.Keys.Labels(action)
			if k.waiting && row == k.Focus {
				keys = "press a key, or Esc to keep it"
			}
			if k.Command(env.Keys.Title(action), keys) {
				k.waiting = true
			}
		}
		if k.Button("Restore the usual keys") {
			env.Keys.Reset()
			saveKeys(env)
		}
		done = k.Button("Back")
	})
	return done || env.Escaped()
}

func (k *keysSheet) listen(env *screen.Env, action *controls.Action) {
	b, pressed := controls.FirstPressed(env.Input)
	if env.ByPad && pressed || env.UI.ByTouch && env.Input.Pressed || env.Escaped() { // neither a pad nor a finger is a key
		k.waiting = false
		return
	}
	if !pressed {
		return
	}
	k.waiting = false
	if owner, taken := env.Keys.Owner(b); taken && owner != action {
		k.clash = &form.Form{}
		k.wanted = b
		return
	}
	env.Keys.Bind(action, b)
	saveKeys(env)
}

func (k *keysSheet) settleClash(env *screen.Env, action *controls.Action) {
	owner, _ := env.Keys.Owner(k.wanted)
	f := k.clash
	note := fmt.Sprintf("%s is the key for “%s”, which would lose it.", k.wanted.Label(), env.Keys.Title(owner))
	screen.Sheet(env, f, "That key is taken", note, 520, 2, func() {
		if f.Button(fmt.Sprintf("Give it to “%s”", env.Keys.Title(action))) {
			env.Keys.Bind(action, k.wanted)
			saveKeys(env)
			k.clash = nil
		}
		if f.Button("Leave it as it is") || env.Escaped() {
			k.clash = nil
		}
	})
}
