import CPosix
import Foundation

/// A process that the supervisor started to answer requests.
package enum Worker {
    /// Serves until told to drain, and returns when every request has its answer. Call it before any thread starts.
    /// - Parameter make: Builds the application from the supervisor's snapshot of the configuration.
    package static func run(make: ([UInt8]) throws -> (settings: PoolSettings, application: any Application)) throws {
        posix_become_worker()
        let environment = ProcessInfo.processInfo.environment
        guard environment[Handover.supervisorVariable] == String(getppid()),
            let slot = environment[Handover.slotVariable].flatMap({ Int($0) })
        else { throw PoolError("a worker runs only under its supervisor. Use 'tilecast serve'.") }
        let signals = try Signals()
        Heap.tune()
        let scoreboard = try Scoreboard(file: inherited(Handover.scoreboard))
        scoreboard.holdMetrics(ofWorker: slot)
        let (settings, application) = try make(inherited(Handover.snapshot).contents())
        let cores = Double(ProcessInfo.processInfo.activeProcessorCount) / Double(settings.workers)
        let intake = Intake(
            listener: inherited(Handover.listener), cores: Int(cores.rounded(.up)),
            hasBetterWorker: { scoreboard.hasWorker(betterPlacedThan: slot) },
            wakeAcceptor: { kill(getpid(), Signals.wake) })
        let dispatcher = Dispatcher(settings: settings, application: application, intake: intake) {
            scoreboard[load: slot] = $0
        }
        Acceptor(intake: intake, signals: signals, scoreboard: scoreboard, slot: slot, dispatcher: dispatcher).run()
    }

    private static func inherited(_ number: Int32) -> Descriptor {
        _ = fcntl(number, F_SETFD, FD_CLOEXEC)
        return Descriptor(number)
    }
}
