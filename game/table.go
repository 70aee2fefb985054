package game

// Every mode and weapon has one line here. Add a new one at the end, so that the others keep their numbers.
func init() {
	declare(
		freeForAllMode,
		teamsMode,
		footballMode,
		Rail,
		Grenade,
		kicks{},
		captureTheFlagMode,
		evenings{},
		racks{},
		Scattergun,
		Bat,
		Hook,
		rotationNews{},
	)
}
