package rendertest

import "image"

// Difference is the mean and the largest difference, out of 255, between the colors of two pictures of one size.
func Difference(a, b *image.RGBA) (mean float64, largest int) {
	for i := range a.Pix {
		if i%4 != 3 {
			gap := int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
			mean, largest = mean+float64(gap), max(largest, gap)
		}
	}
	return mean / float64(len(a.Pix)/4*3), largest
}
