// Package art says how the arena's weapons, modes and events look and sound, and holds their words.
//
// Each weapon and each mode has one file here, named after it, whose init function calls addWeapon or addMode. Nothing
// else in the client names a weapon or a mode: packages render and sound, and the screens, look the art up.
package art
