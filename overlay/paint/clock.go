package paint

import (
	"fmt"
	"time"
)

// Clock returns a duration in minutes and whole seconds, such as "3:07".
func Clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
