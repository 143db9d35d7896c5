import Foundation
import Support

/// Whether another thread makes the condition true, given far longer than that should take.
package func eventually(_ condition: () -> Bool) -> Bool {
    let deadline = Deadline(after: 60)
    while !deadline.hasPassed {
        if condition() { return true }
        usleep(1000)
    }
    return false
}
