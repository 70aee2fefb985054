package main

import (
	"github.com/hindsight/hindsight/cmd/client/internal/arena"
	"github.com/hindsight/hindsight/overlay/shell"
)

func main() { shell.Main(arena.Game()) }
