import CPosix
import Foundation

/// Signals as data to read, so that none interrupts a system call. Make it before any thread, which inherits the mask.
struct Signals {
    /// With which a worker has the supervisor look at the scoreboard now, and wakes its own acceptor.
    static let wake = SIGUSR1

    let descriptor: Descriptor

    init() throws {
        var set = sigset_t()
        sigemptyset(&set)
        for number in [SIGTERM, SIGINT, SIGHUP, SIGCHLD, SIGPIPE, Self.wake] { sigaddset(&set, number) }
        pthread_sigmask(SIG_BLOCK, &set, nil)
        // Were it inherited as ignored, the kernel would discard the exit status of each worker.
        signal(SIGCHLD, SIG_DFL)
        let flags = Int32(SFD_NONBLOCK | SFD_CLOEXEC)
        descriptor = Descriptor(try PoolError.check(signalfd(-1, &set, flags), to: "watch signals"))
    }

    /// The signals that have arrived since the last call.
    func take() -> Set<Int32> {
        var (numbers, record) = (Set<Int32>(), signalfd_siginfo())
        while read(descriptor.number, &record, MemoryLayout<signalfd_siginfo>.size) > 0 {
            numbers.insert(Int32(record.ssi_signo))
        }
        return numbers
    }
}
