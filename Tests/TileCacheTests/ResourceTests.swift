import Foundation
import Geo
import HTTPMessages
import Loading
import Support
import TestSupport
import Testing
import TileCache
import TileSources

/// A resource whose loads a `MockSource` answers.
private struct Note: Resource {
    let bench: Bench
    var key = "note"
    var isPinned = true
    var dependsOnClock = false

    var name: String { "notes" }
    var fingerprint: String { bench.source.fingerprint }
    var isRemote: Bool { bench.source.isRemote }
    var policy: SourcePolicy { bench.definition.policy }

    func byteCount(of value: String) -> Int { value.utf8.count }

    func load(conditions: Headers, completion: @escaping @Sendable (Result<LoadReply, LoadFailure>) -> Void) {
        bench.source.load(TileRequest(address: Bench.tile, conditions: conditions), completion: completion)
    }

    func decode(_ bytes: [UInt8]) throws(LoadFailure) -> String { try bench.decoder.decode(bytes, at: Bench.tile).text }

    func gather(in cache: TileCache? = nil, within seconds: Double = 30) -> GatheredResource<String> {
        (cache ?? bench.cache).gather(self, deadline: Deadline(after: seconds))
    }
}

struct ResourceTests {
    private func makeBench(isRemote: Bool = true) throws -> Bench {
        let bench = try Bench(isRemote: isRemote)
        bench.definition.policy.ttl = isRemote ? 60 : 0
        bench.source.always(MockSource.tile("first", ["ETag": "1"]))
        return bench
    }

    @Test func processesShareOneFetchOfEachKey() throws {
        let bench = try makeBench()
        let values = [bench.cache, bench.cache, bench.process()].map { Note(bench: bench).gather(in: $0).value }
        #expect(values == ["first", "first", "first"] && bench.source.count == 1)
        _ = Note(bench: bench, key: "other").gather()
        #expect(bench.source.count == 2)
    }

    @Test func itIsRefreshedInTheBackgroundWithinItsGrace() throws {
        let bench = try makeBench()
        let note = Note(bench: bench)
        _ = note.gather()
        bench.source.always(nil)
        bench.pass(70)
        let during = note.gather()
        #expect(during.value == "first" && during.fault == nil)
        #expect(eventually { bench.source.count == 2 })
        bench.source.release(with: MockSource.tile("second"))
        #expect(eventually { note.gather().value == "second" })
    }

    @Test(arguments: [true, false])
    func onlyAPinnedValueOutlivesTheBudget(isPinned: Bool) throws {
        let bench = try makeBench()
        bench.settings.memory = 0
        bench.settings.disk = 0
        let note = Note(bench: bench, isPinned: isPinned)
        _ = note.gather()
        bench.source.always(MockSource.outage)
        bench.pass(1000)
        let later = note.gather()
        #expect(later.value == (isPinned ? "first" : nil) && later.fault == "HTTP 503")
    }

    @Test(arguments: [true, false])
    func theSameBytesAreDecodedAgainOnlyIfTheClockMatters(dependsOnClock: Bool) throws {
        let bench = try makeBench()
        let note = Note(bench: bench, dependsOnClock: dependsOnClock)
        _ = note.gather()
        bench.pass(1000)
        _ = note.gather()
        #expect(bench.source.requests.map { $0.conditions["If-None-Match"] } == [nil, dependsOnClock ? nil : "1"])
        #expect(bench.decoder.calls.withLock { $0 } == (dependsOnClock ? 2 : 1))
    }

    @Test func aBrokenFileIsReadOnceAndLeavesTheLastGoodValue() throws {
        let bench = try makeBench(isRemote: false)
        let note = Note(bench: bench)
        _ = note.gather()
        bench.source.script { request in
            let isKnown = request.conditions["If-None-Match"] == "2"
            return .success(LoadReply(isKnown ? .unchanged : .bytes([0]), headers: ["ETag": "2"]))
        }
        for _ in 0..<3 {
            let reading = note.gather()
            #expect(reading.value == "first" && reading.fault == "not a tile")
        }
        #expect(bench.decoder.calls.withLock { $0 } == 2)
        bench.source.always(MockSource.tile("mended", ["ETag": "3"]))
        #expect(note.gather().value == "mended")
    }

    @Test func aFileThatIsSlowToReadHoldsNobodyPastTheDeadline() throws {
        let bench = try makeBench(isRemote: false)
        let note = Note(bench: bench)
        _ = note.gather()
        bench.source.always(nil)
        let late = note.gather(within: 0.05)
        #expect(late.value == "first" && late.fault == "missed the deadline")
        #expect(eventually { bench.source.count == 2 })
        bench.source.release()
    }

    @Test func tilesAndResourcesAreFetchedTogether() throws {
        let bench = try makeBench()
        bench.source.always(nil)
        Thread.detachNewThread {
            while bench.source.count < 2 { usleep(1000) }
            bench.source.release(with: MockSource.tile("both"))
        }
        let gathering = Gathering(from: bench.cache, by: Deadline(after: 30))
        let note = Note(bench: bench).start(in: gathering)
        let tiles = bench.demand().start(in: gathering)
        var idleCount = 0
        gathering.wait { idleCount += 1 }
        #expect(note().value == "both" && tiles().text() == "both" && idleCount <= 1)
    }

    @Test func aCancelledGatheringEnds() throws {
        let bench = try makeBench()
        bench.source.always(nil)
        let budget = TimeBudget.unlimited
        let gathering = Gathering(from: bench.cache, by: Deadline(after: 3600))
        let tiles = bench.demand().start(in: gathering)
        gathering.wait(within: budget, willIdle: budget.cancel)
        #expect(tiles().missingCount == 1)
        bench.source.release()
    }

    @Test func derivedContentIsMadeOnceForSimultaneousRequests() throws {
        let cache = try makeBench().cache
        let makings = Locked(0)
        DispatchQueue.concurrentPerform(iterations: 8) { _ in
            _ = cache.derived.content(for: "painted") {
                makings.withLock { $0 += 1 }
                usleep(50_000)
                return Text(text: "made")
            }
        }
        #expect(makings.withLock { $0 } == 1)
    }
}
