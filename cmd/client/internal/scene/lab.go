package scene

func newLab(*app) screen { return newMenu() }
