import CPosix
import Foundation
import Support

/// A worker's end of the pool's listening socket, which its acceptor lends to request threads while requests are quick.
///
/// A thread that takes its own next connection needs no waking and keeps its core's caches warm. And a connection that
/// nobody has taken goes to whichever worker is free first. That is up to a tenth of a small map's time.
package final class Intake: Sendable {
    private struct State {
        var listener: Descriptor?
        /// When each borrower's loan ends.
        var loans: [pthread_t: Deadline] = [:]
    }

    /// Seconds after which a borrower that has not come back for another connection loses its loan.
    let loanLength: Double
    let mostLoans: Int
    private let hasBetterWorker: @Sendable () -> Bool
    private let wakeAcceptor: @Sendable () -> Void
    private let state: Locked<State>

    /// - Parameter cores: The worker's share. With fewer borrowers than that, the acceptor goes on taking connections.
    package init(
        listener: Descriptor, cores: Int, loanLength: Double = 0.01,
        hasBetterWorker: @escaping @Sendable () -> Bool, wakeAcceptor: @escaping @Sendable () -> Void
    ) {
        mostLoans = cores
        self.loanLength = loanLength
        self.hasBetterWorker = hasBetterWorker
        self.wakeAcceptor = wakeAcceptor
        state = Locked(State(listener: listener))
    }

    /// Nil once closed.
    var listener: Descriptor? { state.withLock { $0.listener } }

    /// Seconds for which the acceptor may leave all connections to the borrowers.
    package var secondsOnLoan: Double {
        state.withLock { $0.loans.count < mostLoans ? 0 : $0.loans.values.min()?.remaining ?? 0 }
    }

    /// After this, no `admit` is running or to come.
    package func close() { state.withLock { $0.listener = nil } }

    /// Leaves a connection to a better placed worker, but only briefly: that one may be stuck.
    func isOurTurn(on listener: Descriptor) -> Bool {
        for _ in 0..<8 where hasBetterWorker() {
            usleep(250)
            guard Descriptor.waitToRead([listener], seconds: 0) else { return false }
        }
        return true
    }

    /// Hands a waiting connection's socket to `admit`, if there is one.
    @discardableResult
    package func accept(_ admit: (Int32) -> Void) -> Bool {
        let failure: Int32? = state.withLock { state in
            guard let listener = state.listener else { return EAGAIN }
            let socket = posix_accept(listener.number)
            guard socket >= 0 else { return errno }
            admit(socket)
            return nil
        }
        // Out of descriptors or memory, the socket stays readable; without a pause this thread would spin.
        if let failure, failure != EAGAIN { usleep(10_000) }
        return failure == nil
    }

    /// Lends the calling thread the socket if it can, and waits a moment for a connection to hand to `admit`.
    /// The thread must `endLoan` when it stops coming back.
    package func borrow(_ admit: (Int32) -> Void) {
        guard let listener = renewLoan(), Descriptor.waitToRead([listener], seconds: loanLength),
            isOurTurn(on: listener), renewLoan() != nil
        else { return }
        accept(admit)
    }

    /// Ends the calling thread's loan, if it has one.
    package func endLoan() {
        let isAcceptorResting = state.withLock { state in
            let isAllLent = state.loans.count == mostLoans
            return state.loans.removeValue(forKey: pthread_self()) != nil && isAllLent
        }
        if isAcceptorResting { wakeAcceptor() }
    }

    private func renewLoan() -> Descriptor? {
        let thread = pthread_self()
        return state.withLock { state in
            if state.loans[thread] == nil {
                state.loans = state.loans.filter { !$0.value.hasPassed }
                guard state.loans.count < mostLoans else { return nil }
            }
            state.loans[thread] = Deadline(after: loanLength)
            return state.listener
        }
    }
}
