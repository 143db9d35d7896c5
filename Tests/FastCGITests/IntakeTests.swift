import FastCGI
import Foundation
import Support
import TestSupport
import Testing

/// A worker with no acceptor, so that only a borrower can take a connection from its listening socket.
private final class Lender {
    let echo = Echo()
    let intake: Intake
    let dispatcher: Dispatcher
    let wakeCount = Locked(0)
    private let listener = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue), 0)

    init(cores: Int = 1, loanLength: Double = 600, settings: String = "") throws {
        signal(SIGPIPE, SIG_IGN)
        // Given only a family, the kernel makes up a name.
        var address = sockaddr(sa_family: sa_family_t(AF_UNIX), sa_data: sockaddr().sa_data)
        try #require(bind(listener, &address, socklen_t(MemoryLayout<sa_family_t>.size)) == 0)
        try #require(listen(listener, 16) == 0)
        intake = Intake(
            listener: Descriptor(listener), cores: cores, loanLength: loanLength, hasBetterWorker: { false },
            wakeAcceptor: { [wakeCount] in wakeCount.withLock { $0 += 1 } })
        dispatcher = Dispatcher(settings: try poolSettings(settings), application: echo, intake: intake) { _ in }
    }

    func connect() throws -> Client { try Client(toListener: listener) }

    /// As the acceptor would. A busy machine may put a thread to sleep, which then gets no loan, so it goes on trying.
    func handOverRequestsUntilAllIsLent() throws {
        let deadline = Deadline(after: 20)
        while intake.secondsOnLoan == 0 {
            try #require(!deadline.hasPassed)
            try #require(try Client(to: dispatcher).send("/").reply().status == 200)
        }
    }
}

@Suite(.serialized) struct IntakeTests {
    @Test func aThreadThatWasQuickTakesItsOwnNextConnection() throws {
        let lender = try Lender()
        try lender.handOverRequestsUntilAllIsLent()
        #expect(try lender.connect().send("/next", body: [7]).reply().body == [7])
    }

    /// A borrower would keep it for the whole loan, and the client would give up.
    @Test func theLastThreadIsLeftForWhatTheAcceptorAdmits() throws {
        let lender = try Lender(settings: "threads: 1")
        for _ in 0..<20 { try #require(try Client(to: lender.dispatcher).send("/").reply().status == 200) }
    }

    @Test func aBorrowerThatMustWaitWakesTheAcceptorFirst() throws {
        let lender = try Lender()
        try lender.handOverRequestsUntilAllIsLent()
        let wakeCount = lender.wakeCount.withLock { $0 }
        let client = try lender.connect().send("/wait")
        #expect(eventually { lender.wakeCount.withLock { $0 } > wakeCount })
        #expect(eventually { lender.echo.paths.contains("/wait") })
        lender.echo.gate.signal()
        #expect(try client.reply().status == 200)
    }

    @Test func aBorrowerThatDoesNotComeBackLosesItsLoan() throws {
        let lender = try Lender(loanLength: 5)
        let first = try lender.connect()
        lender.intake.borrow { close($0) }
        #expect(lender.intake.secondsOnLoan > 0)
        #expect(try first.reply().status == nil)
        #expect(eventually { lender.intake.secondsOnLoan == 0 })
    }

    @Test(arguments: [(cores: 1, rests: true), (cores: 2, rests: false)])
    func theAcceptorRestsOnlyWhileEveryCoreHasABorrower(cores: Int, rests: Bool) throws {
        let lender = try Lender(cores: cores)
        let client = try lender.connect()
        withExtendedLifetime(client) { lender.intake.borrow { close($0) } }
        #expect((lender.intake.secondsOnLoan > 0) == rests)
        lender.intake.endLoan()
        #expect(lender.intake.secondsOnLoan == 0)
        #expect(lender.wakeCount.withLock { $0 } == (rests ? 1 : 0))
    }

    @Test func aWorkerThatDrainsTakesNoMoreConnections() throws {
        let lender = try Lender()
        let clients = [try lender.connect(), try lender.connect()]
        var count = 0
        func admit(socket: Int32) {
            count += 1
            close(socket)
        }
        withExtendedLifetime(clients) {
            lender.intake.accept(admit)
            lender.intake.close()
            lender.intake.accept(admit)
            lender.intake.borrow(admit)
        }
        #expect(count == 1)
    }
}
