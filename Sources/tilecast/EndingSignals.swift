import Foundation

/// The signals that ask a command to end, and the one that it gets when the reader of its output has gone.
enum EndingSignals {
    /// A handler may do next to nothing, so it passes the signal's number to a thread.
    private static let pipe = Pipe()
    private static let writingEnd = pipe.fileHandleForWriting.fileDescriptor

    /// At the first signal, calls `handle` on another thread, with a function that lets the signal end the process.
    static func onFirst(_ handle: @escaping @Sendable (_ end: () -> Void) -> Void) {
        // It must be initialised before a handler reads it.
        _ = writingEnd
        for number in [SIGHUP, SIGINT, SIGPIPE, SIGTERM] where !isIgnored(number) {
            signal(number) { number in
                var byte = UInt8(number)
                write(EndingSignals.writingEnd, &byte, 1)
            }
        }
        Thread.detachNewThread {
            var byte: UInt8 = 0
            while read(pipe.fileHandleForReading.fileDescriptor, &byte, 1) != 1 {}
            let number = Int32(byte)
            handle {
                signal(number, SIG_DFL)
                kill(getpid(), number)
                // The first process of a container is immune to that.
                _exit(128 + number)
            }
        }
    }

    /// As under `nohup`.
    private static func isIgnored(_ number: Int32) -> Bool {
        var action = sigaction()
        sigaction(number, nil, &action)
        return unsafeBitCast(action.__sigaction_handler.sa_handler, to: Int.self)
            == unsafeBitCast(SIG_IGN, to: Int.self)
    }
}
