import Glibc
import HTTPMessages
import Support
import Telemetry

/// Gives each connection a thread, a place in the queue or a refusal, and sees that it is answered in time.
package final class Dispatcher: Sendable {
    /// The application gives up at `render_timeout` by itself where it can, and says why. This leaves it time to.
    private static let answerGrace = 0.25
    private static let wedgeGrace = 1.0

    private struct State {
        /// Admitted exchanges, until their thread is done with them.
        var admitted: [ObjectIdentifier: Exchange] = [:]
        var unanswered = 0
        var queued = 0
    }

    /// The most requests that run or wait.
    let capacity: Int
    private let threads: Int
    private let timeout: Double
    private let application: any Application
    private let intake: Intake?
    private let loadChanged: @Sendable (Int) -> Void
    private let requestThreads: ThreadPool
    /// Refusals have threads of their own, since they are due just when the others are all busy.
    private let refusalThreads = ThreadPool(name: "refusal", limit: 4)
    /// While all request threads are busy, this one picks out the probes. It is alone, so the others keep their order.
    private let sortingThread = ThreadPool(name: "sorting", limit: 1)
    private let probeThreads = ThreadPool(name: "probe", limit: 4)
    private let state = Locked(State())

    /// - Parameter intake: Where a thread that was quick finds its next connection.
    package init(
        settings: PoolSettings, application: any Application, intake: Intake? = nil,
        loadChanged: @escaping @Sendable (Int) -> Void
    ) {
        self.intake = intake
        capacity = settings.threads + settings.queue
        threads = settings.threads
        timeout = settings.renderTimeout
        requestThreads = ThreadPool(name: "request", limit: settings.threads, isBatch: true)
        (self.application, self.loadChanged) = (application, loadChanged)
    }

    /// Connections that have no answer yet.
    package var load: Int { state.withLock { $0.unanswered } }

    /// Whether a thread is stuck in the application. Only the end of the process frees it.
    package var isWedged: Bool { admitted.contains { $0.runningTime > timeout + Self.wedgeGrace } }

    /// Takes over an accepted socket.
    package func admit(socket: Int32) {
        guard let exchange = exchangeToStart(on: socket) else { return }
        requestThreads.run { self.runWhileQuick(from: exchange) }
    }

    package func refuseOverdueRequests() {
        for exchange in admitted where exchange.age > timeout + Self.answerGrace {
            refuse(exchange, because: .timedOut, on: refusalThreads)
        }
    }

    private var admitted: [Exchange] { state.withLock { Array($0.admitted.values) } }

    /// Nil where no request thread is free. The request is then queued, refused, or answered as a probe.
    private func exchangeToStart(on socket: Int32) -> Exchange? {
        changeLoad(by: 1)
        let exchange = Exchange(
            Connection(socket: socket), application: application, timeout: timeout,
            willWait: { self.intake?.endLoan() }, answered: { self.changeLoad(by: -1) })
        if enrol(exchange, amongAtMost: threads) { return exchange }
        sortingThread.run { self.sort(exchange) }
        return nil
    }

    private func runWhileQuick(from first: Exchange) {
        defer { intake?.endLoan() }
        var next: Exchange? = first
        while let exchange = next.take() {
            run(exchange)
            guard let intake, exchange.wasComputed(within: intake.loanLength) else { return }
            // A borrower takes up a thread while it waits, and one must be left for what the acceptor admits.
            guard state.withLock({ $0.admitted.count + intake.mostLoans < threads }) else { return }
            // nginx often waits for this very core to pass the reply on, and the other cores for what it brings next.
            sched_yield()
            intake.borrow { next = exchangeToStart(on: $0) }
        }
    }

    private func enrol(_ exchange: Exchange, amongAtMost limit: Int) -> Bool {
        state.withLock { state in
            guard state.admitted.count < limit else { return false }
            state.admitted[ObjectIdentifier(exchange)] = exchange
            return true
        }
    }

    /// A probe takes no place in the queue, so watching the pool turns nobody away.
    private func sort(_ exchange: Exchange) {
        if exchange.isProbe() {
            let isFull = state.withLock { $0.admitted.count >= capacity }
            guard !isFull else { return refuse(exchange, because: .overloaded, on: probeThreads) }
            return probeThreads.run { self.run(exchange) }
        }
        guard enrol(exchange, amongAtMost: capacity) else {
            return refuse(exchange, because: .overloaded, on: refusalThreads)
        }
        changeQueueDepth(by: 1)
        requestThreads.run {
            self.changeQueueDepth(by: -1)
            self.run(exchange)
        }
    }

    private func run(_ exchange: Exchange) {
        exchange.run { state.withLock { $0.admitted[ObjectIdentifier(exchange)] = nil } }
    }

    private func refuse(_ exchange: Exchange, because refusal: Refusal, on threads: ThreadPool) {
        if let answer = exchange.takeOver(toRefuse: refusal) { threads.run(answer) }
    }

    private func changeQueueDepth(by change: Int) {
        state.withLock { state in
            state.queued += change
            Metrics.queueDepth.setShare(state.queued)
        }
    }

    private func changeLoad(by change: Int) {
        state.withLock { state in
            state.unanswered += change
            loadChanged(state.unanswered)
        }
    }
}
