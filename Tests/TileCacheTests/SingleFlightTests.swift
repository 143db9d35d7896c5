import Foundation
import Support
import TestSupport
import Testing
import TileSources

@Suite(.serialized) struct SingleFlightTests {
    @Test func manyThreadsOfSeveralProcessesFetchEachTileOnce() throws {
        let bench = try Bench()
        bench.source.always(nil)
        let (caches, tiles) = ((0..<3).map { _ in bench.process() }, Bench.row(12))
        let results = (0..<30).map { bench.begin(tiles, in: caches[$0 % 3]) }
        #expect(eventually { bench.source.count >= 12 })
        usleep(50_000)
        bench.source.release()
        for layer in results.map({ $0() }) { #expect(tiles.allSatisfy { layer.text(at: $0) == "\($0)" }) }
        #expect(bench.source.count == 12)
        #expect(bench.decoder.calls.withLock { $0 } == 36)
    }

    @Test func layersAreFetchedTogetherAndShareATile() throws {
        let bench = try Bench()
        bench.source.always(nil)
        let demands = [bench.demand(), bench.demand(Bench.row(2)), bench.demand(), bench.demand([])]
        Thread.detachNewThread { [source = bench.source] in
            while source.count < 3 { usleep(1000) }
            source.release()
        }
        let layers = bench.cache.gather(demands, deadline: Deadline(after: 20))
        #expect(layers.map(\.tiles.count) == [1, 2, 1, 0] && layers.allSatisfy(\.isWhole))
        #expect(bench.source.count == 3 && layers[3].lifetime == 3600)
    }

    @Test func waitersInOtherProcessesLearnOfAFailure() throws {
        let bench = try Bench()
        bench.source.always(nil)
        let results = (0..<4).map { _ in bench.begin(in: bench.process()) }
        #expect(eventually { bench.source.count == 1 })
        bench.source.release(with: .failure(TileFailure("HTTP 429", retryAfter: 60)))
        #expect(results.allSatisfy { $0().reason == "HTTP 429" })
        #expect(bench.source.count == 1)
    }

    @Test func afterANoStoreReplyTheOtherProcessesFetchTogether() throws {
        let bench = try Bench()
        bench.source.always(nil)
        let results = (0..<4).map { _ in bench.begin(in: bench.process()) }
        for count in [1, 4] {
            #expect(eventually { bench.source.count == count })
            bench.source.release(with: MockSource.tile("a", ["Cache-Control": "no-store"]))
        }
        #expect(results.allSatisfy { $0().text() == "a" })
    }

    @Test func aFetcherThatOutlastsItsTimeoutIsPassedOver() throws {
        let bench = try Bench()
        bench.source.always(nil)
        let stuck = bench.begin()
        #expect(eventually { bench.source.count == 1 })
        bench.source.always(MockSource.tile("b"))
        bench.definition.policy.timeout = 0.01
        #expect(bench.gather(in: bench.process()).text() == "b")
        bench.source.release()
        #expect(stuck().isWhole)
    }

    @Test func aHungSourceHoldsHalfTheThreadsAndStillServesFromDisk() throws {
        let bench = try Bench()
        bench.gather()
        bench.source.always(nil)
        let cache = bench.process(threads: 4)
        let seated = (0..<2).map { bench.begin(Bench.row(1, y: $0), in: cache) }
        #expect(eventually { bench.source.count == 3 })
        usleep(100_000)
        let extra = Bench.row(1, y: 7)
        let layer = bench.gather(extra + [Bench.tile], in: cache)
        #expect(layer.text() == "5/10/12" && layer.faults == [0, 0, 1])
        #expect(layer.reason == "too many requests are waiting for it")
        #expect(eventually { bench.source.count == 4 })
        bench.source.release()
        #expect(seated.allSatisfy { $0().isWhole })
        #expect(bench.gather(extra, in: cache).isWhole && bench.source.count == 4)
    }

    @Test func aHungLocalSourceHoldsHalfTheThreadsToo() throws {
        let bench = try Bench(isRemote: false)
        bench.source.always(nil)
        let cache = bench.process(threads: 2)
        let seated = bench.begin(in: cache)
        #expect(eventually { bench.source.count == 1 })
        usleep(100_000)
        bench.pass(60)
        #expect(bench.gather(in: cache).reason == "too many requests are waiting for it")
        bench.source.release()
        #expect(seated().isWhole)
    }

    @Test func hungSourcesTogetherLeaveAQuarterOfTheThreads() throws {
        let bench = try Bench()
        let (cache, sources) = (bench.process(threads: 4), (0..<4).map { MockSource("hung \($0)") })
        var seated: [() -> GatheredLayer] = []
        for source in sources {
            source.always(nil)
            bench.definition = SourceDefinition(name: "hung", source: source)
            guard seated.count < 3 else { break }
            seated.append(bench.begin(in: cache))
            #expect(eventually { source.count == 1 })
        }
        usleep(100_000)
        #expect(bench.gather(in: cache).reason == "too many requests are waiting for it")
        for source in sources { source.release() }
        #expect(seated.allSatisfy { $0().isWhole })
    }

    @Test func aHungLocalSourceGetsNoMoreReadsQueued() throws {
        let bench = try Bench(isRemote: false)
        bench.source.always(nil)
        bench.gather(Bench.row(4096), within: 0.01)
        bench.pass(60)
        let (cache, demand, late) = (bench.cache, bench.demand(), Locked<GatheredLayer?>(nil))
        Thread.detachNewThread {
            let layer = cache.gather([demand], deadline: Deadline(after: 1))[0]
            late.withLock { $0 = layer }
        }
        usleep(300_000)
        bench.source.always(MockSource.tile("a"))
        bench.source.release()
        bench.settle()
        #expect(eventually { late.withLock { $0 != nil } })
        #expect(!bench.source.requests.contains { $0.address == Bench.tile })
        #expect(bench.gather().text() == "a")
    }

    @Test func fetchesThatNobodyAwaitsAreBoundedInCount() throws {
        let bench = try Bench()
        bench.definition.policy.connections = 2
        bench.source.always(nil)
        bench.gather(Bench.row(1000), within: 0.05)
        #expect(eventually { bench.source.count == 2 })
        // A tile that is waited for goes first, and lands only after the queue has seen all the others.
        let awaited = bench.begin()
        usleep(100_000)
        bench.source.always(MockSource.tile("a"))
        bench.source.release()
        #expect(awaited().isWhole)
        bench.settle()
        #expect(bench.source.count > 200 && bench.source.count < 1000)
    }

    @Test func fetchesThatNobodyAwaitsAreBoundedInTime() throws {
        let bench = try Bench()
        bench.definition.policy.rate = (perSecond: 1e-4, burst: 1)
        bench.gather(Bench.row(5), within: 0.05)
        #expect(eventually { bench.source.count == 1 })
        bench.pass(20)
        let patience = Deadline(after: 20)
        bench.cache.finishBackgroundWork(by: patience)
        #expect(!patience.hasPassed && bench.source.count == 1)
    }

    @Test func underRandomFaultsAndEvictionNoTileIsEverAnothers() throws {
        let bench = try Bench()
        (bench.settings.memory, bench.settings.disk, bench.definition.isOpaque) = (1 << 20, 200_000, true)
        let dice = Locked(SeededGenerator(seed: 3))
        bench.source.script { request in
            let headers = ["no-store", "max-age=0", "max-age=60", "no-cache", "max-age=600", "fail"]
            let header = dice.withLock { headers[Int.random(in: 0..<6, using: &$0)] }
            return header == "fail"
                ? .failure(TileFailure("HTTP 400")) : MockSource.tile("\(request.address)", ["Cache-Control": header])
        }
        let (caches, tiles) = ([bench.process(), bench.process()], Bench.row(80))
        var generator = SeededGenerator(seed: 4)
        for _ in 0..<12 {
            let results = (0..<6).map {
                bench.begin(Array(tiles.shuffled(using: &generator).prefix(12)), in: caches[$0 % 2])
            }
            for layer in results.map({ $0() }) {
                #expect(layer.tiles.count == 12 && layer.reason ?? "HTTP 400" == "HTTP 400")
                for address in layer.tiles.keys {
                    let parent = "11/\(address.x / 2)/0"
                    #expect(
                        ["\(address)", "ancestor \(parent): \(parent)", "missing"].contains(layer.text(at: address)))
                }
            }
            bench.pass(30)
        }
        caches.forEach(bench.settle)
    }
}
