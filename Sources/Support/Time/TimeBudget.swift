/// Why work was stopped before its end.
package enum Interruption: Error, Sendable, Equatable {
    case timedOut
    /// Whoever asked for it no longer waits.
    case cancelled
    /// There is too much other work for it to end in time.
    case overloaded
}

/// What long work asks, every few milliseconds, whether it may go on.
package protocol Checkpoint {
    func check() throws(Interruption)
}

/// The one deadline of a request, counted from its arrival, and whether anyone still waits for the answer.
package final class TimeBudget: Checkpoint, Sendable {
    private struct State {
        var isCancelled = false
        var nextLook = Deadline(after: TimeBudget.lookInterval)
    }

    /// A wait is cut into slices this long, so that it notices a cancellation.
    package static let longestSleep = 0.25
    /// Asking after the caller is a system call, so it is done no more often than this.
    private static let lookInterval = 0.02

    package let deadline: Deadline
    /// Tells the pool, on the request's thread, that it is about to wait for a server or for memory.
    package let willWait: @Sendable () -> Void
    private let callerHasLeft: @Sendable () -> Bool
    private let state = Locked(State())

    package init(
        until deadline: Deadline, callerHasLeft: @escaping @Sendable () -> Bool = { false },
        willWait: @escaping @Sendable () -> Void = {}
    ) {
        self.willWait = willWait
        self.deadline = deadline
        self.callerHasLeft = callerHasLeft
    }

    /// For work that nobody is in a hurry for.
    package static var unlimited: TimeBudget { TimeBudget(until: Deadline(after: 1e9)) }

    package func cancel() {
        state.withLock { $0.isCancelled = true }
    }

    package var isCancelled: Bool {
        state.withLock { state in
            if !state.isCancelled, state.nextLook.hasPassed {
                state.nextLook = Deadline(after: Self.lookInterval)
                state.isCancelled = callerHasLeft()
            }
            return state.isCancelled
        }
    }

    package func check() throws(Interruption) {
        if isCancelled { throw .cancelled }
        if deadline.hasPassed { throw .timedOut }
    }
}
