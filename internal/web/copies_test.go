package web

import (
	"bytes"
	"errors"
	"testing"
)

func TestCopyIsMadeOnceAndOnlyIdleOnesMakeRoom(t *testing.T) {
	made := 0
	share := func(string, string, int64) ([]byte, error) {
		made++
		return []byte{byte(made)}, nil
	}
	sent := &roundCopy{path: "being sent", data: make([]byte, 0, maxCached), readers: 1}
	cache := &copyCache{share: share, copies: []*roundCopy{sent}}
	if _, _, err := cache.get(t.Context(), "round", ""); !errors.Is(err, errBusy) {
		t.Errorf("while the cache is full of what is being sent, got %v, want %v", err, errBusy)
	}

	cache.release(sent)
	first, _, err := cache.get(t.Context(), "round", "")
	if err != nil {
		t.Fatal(err)
	}
	again, _, err := cache.get(t.Context(), "round", "")
	if err != nil || !bytes.Equal(again, first) || len(cache.copies) != 1 {
		t.Errorf("got %d bytes and %v from %d copies, want the same %d bytes from one", len(again), err, len(cache.copies), len(first))
	}
}
