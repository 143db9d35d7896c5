import FastCGI
import Foundation
import Support
import TestSupport
import Testing

@Suite(.serialized) struct DispatcherTests {
    private let echo = Echo()

    private func dispatcher(_ yaml: String = "") throws -> Dispatcher {
        signal(SIGPIPE, SIG_IGN)
        return Dispatcher(settings: try poolSettings(yaml), application: echo) { _ in }
    }

    @Test(arguments: [0, 1, 16384, 65528, 65529, 65536, 300_000])
    func bodiesCrossRecordBoundariesIntact(size: Int) throws {
        let body: [UInt8] = (0..<size).map { UInt8($0 % 251) }
        let reply = try Client(to: dispatcher()).send("/", body: body).reply()
        let isIntact = reply.body == body
        #expect(isIntact)
        #expect(reply.isEnded)
        #expect(reply.head.contains("Content-Length: \(size)"))
    }

    @Test func aBodyOneByteOverTheLimitIsRefusedUnseen() throws {
        let reply = try Client(to: dispatcher()).send("/big", body: Array(repeating: 1, count: 300_001)).reply()
        #expect(reply.text == "bodyTooLarge /big")
        #expect(echo.paths.isEmpty)
    }

    @Test func requestsQueueInOrderAndThoseBeyondAreRefusedAtOnce() throws {
        let dispatcher = try dispatcher("threads: 1\nqueue: 2")
        let admitted = ["/hold", "/second", "/third"].map { Client(to: dispatcher).send($0) }
        #expect(try Client(to: dispatcher).send("/fourth").reply().text == "overloaded /fourth")
        echo.gate.signal()
        #expect(try admitted.map { try $0.reply().status } == [200, 200, 200])
        #expect(echo.paths == ["/hold", "/second", "/third"])
    }

    @Test func aProbePassesTheQueueAndASilentPeer() throws {
        let dispatcher = try dispatcher("threads: 1")
        let first = Client(to: dispatcher).send("/hold")
        let silent = Client(to: dispatcher)
        let queued = Client(to: dispatcher).send("/queued", body: [1, 2])
        #expect(try Client(to: dispatcher).send("/probe").reply().status == 200)
        #expect(!echo.paths.contains("/queued"))
        silent.send("/late")
        echo.gate.signal()
        #expect(try [first, silent, queued].map { try $0.reply().body } == [[], [], [1, 2]])
    }

    @Test func aClientThatWaitsForEachAnswerIsNeverRefused() throws {
        let dispatcher = try dispatcher("threads: 1\nqueue: 0")
        for _ in 0..<20 { #expect(try Client(to: dispatcher).send("/").reply().status == 200) }
    }

    @Test func overdueRequestsAreAnsweredForAndAStuckThreadIsReported() throws {
        let dispatcher = try dispatcher("threads: 1\nrender_timeout: 50ms")
        let running = Client(to: dispatcher).send("/hold")
        let queued = Client(to: dispatcher).send("/queued")
        #expect(eventually { dispatcher.isWedged })
        dispatcher.refuseOverdueRequests()
        #expect(try running.reply().text == "timedOut /hold")
        #expect(try queued.reply().text == "timedOut /queued")
        #expect(eventually { dispatcher.load == 0 })
        echo.gate.signal()
        #expect(try Client(to: dispatcher).send("/later").reply().status == 200)
        #expect(echo.paths == ["/hold", "/later"])
        #expect(!dispatcher.isWedged)
    }

    @Test func aRequestWithinItsTimeIsLeftAlone() throws {
        let dispatcher = try dispatcher("render_timeout: 1h")
        let client = Client(to: dispatcher).send("/hold")
        #expect(eventually { !echo.paths.isEmpty })
        dispatcher.refuseOverdueRequests()
        #expect(!dispatcher.isWedged)
        echo.gate.signal()
        #expect(try client.reply().status == 200)
    }

    @Test func aRequestAbandonedInTheQueueIsNotRun() throws {
        let dispatcher = try dispatcher("threads: 1")
        let first = Client(to: dispatcher).send("/hold")
        Client(to: dispatcher).send("/abandoned")
        echo.gate.signal()
        #expect(try first.reply().status == 200)
        #expect(eventually { dispatcher.load == 0 })
        #expect(echo.paths == ["/hold"])
    }

    @Test func aRequestCutShortAnywhereOrGarbledIsDroppedAndFreesItsThread() throws {
        let dispatcher = try dispatcher("threads: 2")
        let whole = Client.encode("/cut", body: [1, 2, 3])
        for length in 0..<whole.count { Client(to: dispatcher).write(Array(whole.prefix(length))) }
        var generator = SeededGenerator(seed: 7)
        for _ in 0..<100 {
            Client(to: dispatcher).write((0..<64).map { _ in UInt8.random(in: 0...9, using: &generator) })
        }
        #expect(eventually { dispatcher.load == 0 })
        #expect(try Client(to: dispatcher).send("/whole").reply().status == 200)
        #expect(echo.paths == ["/whole"])
    }
}
