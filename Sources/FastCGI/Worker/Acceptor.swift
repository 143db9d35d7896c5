import Foundation
import Support

/// A worker's main thread. It takes connections, watches the clock and beats the heart, and never waits for a request.
final class Acceptor {
    private static let tickLength = 0.05

    private let intake: Intake
    private let signals: Signals
    private let scoreboard: Scoreboard
    private let slot: Int
    private let dispatcher: Dispatcher
    private var nextTick = Deadline(after: 0)
    /// After each tick the acceptor empties the socket, since limits and probes apply only to connections that are taken.
    private var mustCatchUp = false
    private var heap = Heap()

    init(intake: Intake, signals: Signals, scoreboard: Scoreboard, slot: Int, dispatcher: Dispatcher) {
        (self.intake, self.signals, self.scoreboard) = (intake, signals, scoreboard)
        (self.slot, self.dispatcher) = (slot, dispatcher)
    }

    func run() {
        // From its first beat on, the supervisor expects more.
        tick()
        scoreboard.advance(slot, from: .starting, to: .ready)
        wakeSupervisor()
        while scoreboard[phase: slot] == .ready { wait(seconds: 0.002) }
        serve()
        intake.close()
        while dispatcher.load > 0 { wait(seconds: 0.01) }
    }

    private func serve() {
        guard let listener = intake.listener, scoreboard[phase: slot] == .serving else { return }
        while scoreboard[phase: slot] == .serving {
            mustCatchUp = mustCatchUp && Descriptor.waitToRead([listener], seconds: 0)
            if case let rest = restLength, rest > 0 {
                wait(seconds: rest)
            } else if wait(for: [listener], seconds: Self.tickLength), restLength == 0, intake.isOurTurn(on: listener) {
                accept()
            }
        }
        // When the whole pool stops, nobody else will take the connections that are already made.
        guard !dispatcher.isWedged else { return }
        for _ in 0..<dispatcher.capacity {
            guard accept() else { break }
        }
    }

    private var restLength: Double { mustCatchUp ? 0 : intake.secondsOnLoan }

    @discardableResult
    private func accept() -> Bool {
        heap.noteUse()
        return intake.accept(dispatcher.admit)
    }

    @discardableResult
    private func wait(for descriptors: [Descriptor] = [], seconds: Double) -> Bool {
        let isReadable = Descriptor.waitToRead(descriptors + [signals.descriptor], seconds: seconds)
        // A terminal sends SIGINT and SIGHUP to the supervisor too, which decides what follows.
        if isReadable, signals.take().contains(SIGTERM) { retire() }
        if nextTick.hasPassed { tick() }
        return isReadable
    }

    private func tick() {
        nextTick = Deadline(after: Self.tickLength)
        mustCatchUp = true
        scoreboard[heartbeat: slot] += 1
        dispatcher.refuseOverdueRequests()
        if dispatcher.isWedged, scoreboard[phase: slot] == .serving {
            Log.write(.error, "worker is wedged", [("reason", "a request runs on past render_timeout")])
            retire()
        }
        heap.releaseIfDue()
        if dispatcher.load > 0 { heap.noteUse() }
    }

    private func retire() {
        scoreboard[phase: slot] = .draining
        wakeSupervisor()
    }

    private func wakeSupervisor() { kill(getppid(), Signals.wake) }
}
