// Package job runs work beside a loop that must not wait for it.
package job

import (
	"fmt"
	"runtime/debug"
)

// Job is work on a goroutine of its own.
type Job[T any] struct {
	done   chan struct{} // closed once the rest is set
	result T
	err    error
}

// Start runs some work. A panic in it becomes its error, since the goroutine is outside any room's protection.
func Start[T any](work func() (T, error)) *Job[T] {
	j := &Job[T]{done: make(chan struct{})}
	go func() {
		defer close(j.done)
		defer func() {
			if p := recover(); p != nil {
				j.err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
			}
		}()
		j.result, j.err = work()
	}()
	return j
}

// Finished reports whether the job has ended. A nil one has not. Whether a job ends within the tick that started it is up to
// the scheduler, so a loop that must repeat from a seed asks on a later tick.
func (j *Job[T]) Finished() bool {
	if j == nil {
		return false
	}
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// Wait returns what came of the job, once it has ended.
func (j *Job[T]) Wait() (T, error) {
	<-j.done
	return j.result, j.err
}

// Err returns the error of a job that has ended, and nil for any other.
func (j *Job[T]) Err() error {
	if !j.Finished() {
		return nil
	}
	return j.err
}
