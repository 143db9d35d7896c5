import CPosix
import HTTPMessages
import Support
import Telemetry

/// One request and its one answer, which comes from the application or, if that is too late, is a refusal.
final class Exchange: Sendable {
    /// Whoever moves the stage to `reading` or `claimed` has the connection to itself.
    private enum Stage {
        case queued
        case reading
        case running(Request)
        case claimed
    }

    private let connection: Connection
    private let application: any Application
    private let willWait: @Sendable () -> Void
    private let answered: @Sendable () -> Void
    private let sinceArrival = Stopwatch()
    private let deadline: Deadline
    private let stage = Locked(Stage.queued)
    private let sinceStart = Locked<Stopwatch?>(nil)
    private let knownKind = Locked<RequestKind?>(nil)
    private let ranWithoutSleep = Locked(false)

    init(
        _ connection: Connection, application: any Application, timeout: Double,
        willWait: @escaping @Sendable () -> Void, answered: @escaping @Sendable () -> Void
    ) {
        self.connection = connection
        self.application = application
        self.willWait = willWait
        self.answered = answered
        deadline = Deadline(after: timeout)
    }

    /// Seconds since the connection was accepted.
    var age: Double { sinceArrival.elapsed }

    /// Seconds for which the application has had the request.
    var runningTime: Double { sinceStart.withLock { $0?.elapsed ?? 0 } }

    /// Whether the application only computed, and for no longer. A thread that slept left its core to other requests.
    func wasComputed(within seconds: Double) -> Bool { ranWithoutSleep.withLock { $0 } && runningTime < seconds }

    /// Looks at the path and leaves the request queued. A silent peer holds up the caller only briefly.
    func isProbe() -> Bool {
        guard move(to: .reading) else { return false }
        defer { move(to: .queued) }
        return connection.speaks(withinMilliseconds: 100) && connection.head.map(kind)?.isProbe == true
    }

    /// Has the application answer. `vacate` is called before the client hears, so its next request finds the room.
    func run(vacate: () -> Void) {
        let answer = work()
        vacate()
        answer?()
    }

    /// Claims the answer, unless it is spoken for. The result sends the refusal, and may block.
    func takeOver(toRefuse refusal: Refusal) -> ThreadPool.Job? {
        stage.withLock { stage in
            let known: Request?
            switch stage {
            case .queued: known = nil
            case .running(let request): known = request
            case .reading, .claimed: return nil
            }
            stage = .claimed
            return { [self] in
                guard let request = known ?? connection.receive(bodyLimit: 0)?.request else { return close() }
                send(application.refuse(request, because: refusal), for: request)
            }
        }
    }

    /// Everything up to the answer; the result, if the answer is still this thread's to give, sends it.
    private func work() -> (() -> Void)? {
        guard move(to: .reading) else { return nil }
        guard let (request, isWhole) = connection.receive(bodyLimit: application.bodyLimit) else { return close }
        guard isWhole else {
            return { self.send(self.application.refuse(request, because: .bodyTooLarge), for: request) }
        }
        guard !connection.isAbandoned else { return { self.drop(request) } }
        move(to: .running(request))
        sinceStart.withLock { $0 = Stopwatch() }
        if !kind(of: request).isProbe { Metrics.stageSeconds.observe(age, "queue") }
        let budget = TimeBudget(until: deadline, callerHasLeft: { self.clientHasLeft }, willWait: willWait)
        let sleeps = posix_thread_sleep_count()
        let response = application.respond(to: request, within: budget)
        ranWithoutSleep.withLock { $0 = posix_thread_sleep_count() == sleeps }
        guard move(to: .claimed) else { return nil }
        // Work that was given up because the client left is not the pool's failure.
        guard response.status == 503, connection.isAbandoned else { return { self.send(response, for: request) } }
        return { self.drop(request) }
    }

    private func kind(of request: Request) -> RequestKind {
        knownKind.withLock { known in
            let kind = known ?? application.kind(of: request)
            known = kind
            return kind
        }
    }

    /// The connection is looked at only while it is this thread's, since a refusal closes it.
    private var clientHasLeft: Bool {
        stage.withLock { stage in
            guard case .running = stage else { return true }
            return connection.isAbandoned
        }
    }

    @discardableResult
    private func move(to next: Stage) -> Bool {
        stage.withLock { stage in
            if case .claimed = stage { return false }
            stage = next
            return true
        }
    }

    private func send(_ response: Response, for request: Request) {
        // First, so that a client that has its answer finds it counted.
        count(request, status: response.status)
        connection.send(head: CGI.head(of: response), body: response.body)
        connection.close()
        RequestLog.write(request, response, seconds: age)
        answered()
    }

    private func drop(_ request: Request) {
        count(request, status: RequestLog.clientGone)
        RequestLog.write(request, Response(status: RequestLog.clientGone), seconds: age)
        close()
    }

    private func count(_ request: Request, status: Int) {
        let route = kind(of: request).route
        Metrics.requests.add(1, route, String(status))
        Metrics.requestSeconds.observe(age, route)
    }

    private func close() {
        connection.close()
        answered()
    }
}
