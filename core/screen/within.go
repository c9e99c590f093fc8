package screen

// Within returns the part of the frame inside a region that a caller has given, or all of it for nil.
// It refuses a region that starts outside the frame.
func (f *Frame) Within(region *Region) (*Frame, error) {
	if region == nil {
		return f, nil
	}
	if err := f.CheckRegion(region); err != nil {
		return nil, err
	}
	return f.Cropped(*region), nil
}
