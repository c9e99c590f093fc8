package viewer

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
)

// maxDetectedCells bounds the time that a long trace spends on finding elements, to about a quarter of a second.
const maxDetectedCells = 1_000_000

// elementData is what the app needs to suggest a locator for an element.
type elementData struct {
	Role  string `json:"role"`
	Label string `json:"label"`
	element.Bounds
	// Matches counts the elements that a locator of this role and label finds, and Nth is this one's place among them.
	Matches int `json:"matches"`
	Nth     int `json:"nth"`
}

// detectElements gives the newest frames their elements.
func (s *screens) detectElements() {
	cells := 0
	for _, frame := range slices.Backward(s.Frames) {
		cells += frame.Cols * frame.Height
		if cells > maxDetectedCells {
			return
		}
		detected := element.Detect(frame.source)
		for index := range detected {
			frame.Elements = append(frame.Elements, s.Elements.add(describeElement(detected, index)))
		}
	}
}

func describeElement(all []element.Element, index int) elementData {
	this := all[index]
	data := elementData{Role: this.Role, Label: this.Label, Bounds: this.Bounds}
	for otherIndex, other := range all {
		if otherIndex == index {
			data.Nth = data.Matches
		}
		if other.Role == this.Role && strings.Contains(other.Label, this.Label) {
			data.Matches++
		}
	}
	return data
}
