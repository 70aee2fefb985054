package replay

// OpenUnadapted is Open, in the file's own schema.
func OpenUnadapted(path string) (*Recording, error) { return open(path, (*Recording).scan) }
