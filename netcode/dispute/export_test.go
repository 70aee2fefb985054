package dispute

// For tests that act as a modified client, or read what a modified server might send.
const (
	UploadScreen = uploadScreen
	UploadFetch  = uploadFetch
	MomentKind   = transferMoment
)

var OpenMoment = openMoment

// ReadNotice returns the list in a notice.
func ReadNotice(data []byte) ([]Entry, error) {
	var n notice
	err := decode(data, n.code)
	return n.entries, err
}

// WriteNotice returns a notice with a list.
func WriteNotice(entries ...Entry) []byte { return encode((&notice{entries: entries}).code) }
