package studio

// background is work on another goroutine, whose result a later frame takes. So no disk or script can hold up a menu.
type background[T any] struct{ result chan backgroundResult[T] }

type backgroundResult[T any] struct {
	value T
	err   error
}

// begin forgets any work that is under way.
func (b *background[T]) begin(work func() (T, error)) {
	result := make(chan backgroundResult[T], 1)
	b.result = result
	go func() {
		var value T
		err := catchPanic(func() (err error) {
			value, err = work()
			return err
		})
		result <- backgroundResult[T]{value, err}
	}()
}

func (b *background[T]) busy() bool { return b.result != nil }

// take gives the result once, when it has come.
func (b *background[T]) take() (value T, done bool, err error) {
	select {
	case r := <-b.result:
		b.result = nil
		return r.value, true, r.err
	default:
		return value, false, nil
	}
}
