import Foundation
import HTTPMessages
import Loading
import TestSupport
import Testing
import TileSources

@Suite(.serialized) struct FreshnessTests {
    private static let noon = "Wed, 21 Oct 2015 12:00:00 GMT"
    private static let lifetimes: [(Headers, Double)] = [
        ([:], 3600),
        (["Cache-Control": "public"], 3600),
        (["Cache-Control": "max-age=600"], 600),
        (["cache-control": "Public , MAX-AGE=\"600\""], 600),
        (["Cache-Control": "max-age=600", "Age": "450"], 150),
        (["Cache-Control": "max-age=600", "Age": "900"], 0),
        (["Cache-Control": "max-age=600", "Age": "-5"], 600),
        (["Cache-Control": "max-age=600, s-maxage=200"], 200),
        (["Cache-Control": "max-age=600, max-age=900"], 600),
        (["Cache-Control": "max-age=600, no-cache"], 0),
        (["Cache-Control": "max-age=600, no-cache=\"Set-Cookie\""], 600),
        (["Cache-Control": "max-age=600, no-store"], 0),
        (["Cache-Control": "max-age=600, private"], 0),
        (["Cache-Control": "max-age=soon"], 0),
        (["Cache-Control": "max-age=" + String(repeating: "9", count: 400)], 2_147_483_648),
        (["Date": noon, "Expires": "Wed, 21 Oct 2015 12:20:00 GMT"], 1200),
        (["Date": noon, "Expires": "Wednesday, 21-Oct-15 12:20:00 GMT"], 1200),
        (["Date": noon, "Expires": "Wed, 21 Oct 2015 12:20:00 GMT", "Cache-Control": "max-age=90"], 90),
        (["Expires": "0"], 0),
    ]

    @Test(arguments: lifetimes) func headersGiveTheLifetimeOfRFC9111(headers: Headers, seconds: Double) throws {
        let bench = try Bench()
        bench.source.always(MockSource.tile("a", headers))
        let layer = bench.gather()
        #expect(layer.text() == "a" && layer.isWhole)
        #expect(layer.lifetime <= seconds && layer.lifetime > seconds - 10)
    }

    @Test func aLayerLivesAsLongAsItsShortestLivedTile() throws {
        let bench = try Bench()
        bench.source.script { MockSource.tile("a", ["Cache-Control": "max-age=\(500 + $0.address.x * 100)"]) }
        bench.gather(Bench.row(3))
        bench.pass(200)
        #expect((290...300).contains(bench.gather(Bench.row(3)).lifetime))
        #expect(bench.source.count == 3)
    }

    @Test func ttlOverridesHeadersAlsoForTilesAlreadyCached() throws {
        let bench = try Bench()
        bench.definition.policy.ttl = 1000
        bench.source.always(MockSource.tile("a", ["Cache-Control": "no-store, max-age=1"]))
        bench.gather()
        bench.pass(500)
        #expect((490...500).contains(bench.gather(in: bench.process()).lifetime))
        #expect(bench.source.count == 1)
        bench.definition.policy.ttl = 100
        bench.gather()
        #expect(bench.source.count == 2)
        bench.definition.policy.ttl = nil
        bench.source.always(MockSource.outage)
        #expect(bench.gather().text() == "missing")
    }

    @Test(arguments: [false, true]) func inItsGraceATileIsServedAtOnceAndRefreshed(afterRestart: Bool) throws {
        let bench = try Bench()
        bench.source.always(MockSource.tile("old", ["Cache-Control": "max-age=100"]))
        bench.gather()
        bench.pass(110)
        bench.source.always(nil)
        let cache = afterRestart ? bench.process() : bench.cache
        let layer = bench.gather(in: cache)
        #expect(layer.text() == "old" && layer.isWhole && layer.lifetime == 0)
        #expect(eventually { bench.source.count == 2 })
        bench.source.release(with: MockSource.tile("new"))
        bench.settle(cache)
        #expect(bench.gather(in: cache).text() == "new")
    }

    @Test func inItsGraceATileIsStaleOnceItsRefreshHasFailed() throws {
        let bench = try Bench()
        bench.gather()
        bench.pass(3610)
        bench.source.always(MockSource.outage)
        #expect(bench.gather().isWhole)
        bench.settle()
        let layer = bench.gather()
        #expect(layer.text() == "5/10/12" && layer.faults == [1, 0, 0] && layer.reason == "HTTP 503")
        bench.settle()
        bench.pass(10)
        bench.source.always(MockSource.tile("new"))
        bench.gather()
        bench.settle()
        #expect(bench.gather().isWhole && bench.gather().text() == "new")
    }

    @Test func theUpstreamCanLengthenTheGrace() throws {
        let bench = try Bench()
        bench.source.always(MockSource.tile("old", ["Cache-Control": "max-age=10, stale-while-revalidate=900"]))
        bench.gather()
        bench.source.always(MockSource.outage)
        bench.pass(800)
        #expect(bench.gather().isWhole)
        bench.settle()
        bench.pass(200)
        #expect(bench.gather().faults == [1, 0, 0])
    }

    @Test func pastItsGraceATileIsReplacedOrElseServedStale() throws {
        let bench = try Bench()
        bench.gather()
        bench.pass(4000)
        bench.source.always(MockSource.tile("new"))
        #expect(bench.gather().text() == "new")
        bench.pass(4000)
        bench.source.always(MockSource.outage)
        for cache in [bench.cache, bench.process()] {
            let layer = bench.gather(in: cache)
            #expect(layer.text() == "new" && layer.faults == [1, 0, 0] && layer.reason == "HTTP 503")
        }
        bench.pass(20)
        bench.source.always(nil)
        let late = bench.gather(within: 0.05)
        #expect(late.text() == "new" && late.reason == "missed the deadline")
    }

    @Test(arguments: ["must-revalidate", "proxy-revalidate", "no-cache", "s-maxage=10"])
    func someDirectivesForbidServingStale(directive: String) throws {
        let bench = try Bench()
        bench.source.always(MockSource.tile("old", ["Cache-Control": "max-age=10, \(directive)"]))
        bench.gather()
        bench.pass(20)
        bench.source.always(MockSource.outage)
        #expect(bench.gather().text() == "missing")
    }

    @Test(arguments: [SourcePolicy.Caching.normal, .memory])
    func aRevalidatedTileIsKeptWithoutBeingDecodedAgain(caching: SourcePolicy.Caching) throws {
        let bench = try Bench()
        bench.definition.policy.caching = caching
        let headers: Headers = ["Cache-Control": "max-age=100", "ETag": "\"v1\"", "Last-Modified": Self.noon]
        bench.source.always(MockSource.tile("a", headers))
        bench.gather()
        bench.source.always(.success(TileReply(.unchanged)))
        for round in 1...2 {
            bench.pass(500)
            let layer = bench.gather()
            #expect(layer.text() == "a" && layer.isWhole && (90...100).contains(layer.lifetime))
            #expect(
                bench.source.requests[round].conditions == ["If-None-Match": "\"v1\"", "If-Modified-Since": Self.noon])
        }
        #expect(bench.decoder.calls.withLock { $0 } == 1)
        guard caching == .normal else { return }
        #expect(bench.gather(in: bench.process()).text() == "a")
        #expect(bench.source.count == 3)
    }

    @Test func noStoreKeepsNothingAndDropsTheOlderCopy() throws {
        let bench = try Bench()
        bench.gather()
        bench.pass(4000)
        bench.source.always(MockSource.tile("secret", ["Cache-Control": "no-store"]))
        #expect(bench.gather().text() == "secret")
        #expect(bench.files().isEmpty)
        bench.source.always(MockSource.outage)
        #expect(bench.gather().text() == "missing")
    }

    @Test(arguments: [(SourcePolicy.Caching.normal, 1, 1), (.memory, 1, 0), (.none, 2, 0)])
    func thePolicySaysWhereTilesAreKept(caching: SourcePolicy.Caching, fetches: Int, files: Int) throws {
        let bench = try Bench()
        bench.definition.policy.caching = caching
        #expect(bench.gather().isWhole && bench.gather().isWhole)
        #expect(bench.source.count == fetches && bench.files().count == files)
    }

    @Test func offlineUsesTilesOfAnyAgeAndFetchesNone() throws {
        let bench = try Bench()
        bench.gather()
        bench.pass(1e7)
        bench.definition.policy.caching = .offline
        #expect(bench.gather(in: bench.process()).isWhole)
        #expect(bench.gather(Bench.row(1)).reason == "not in the offline cache")
        #expect(bench.source.count == 1)
    }

    @Test func aClockSetBackDoesNotKeepTilesForLonger() throws {
        let bench = try Bench()
        bench.gather()
        bench.pass(-1e6)
        bench.source.always(MockSource.tile("new"))
        #expect(bench.gather().text() == "new")
        #expect(bench.gather(in: bench.process()).text() == "new")
        #expect(bench.source.count == 2)
    }

    @Test func aLocalFileIsLookedAtAgainAfterASecond() throws {
        let bench = try Bench(isRemote: false)
        bench.source.always(MockSource.absent)
        #expect(bench.gather().text() == "empty")
        bench.source.script {
            $0.conditions["If-None-Match"] == "1"
                ? .success(TileReply(.unchanged)) : MockSource.tile("a", ["ETag": "1"])
        }
        for _ in 0..<2 {
            bench.pass(1.1)
            let layer = bench.gather()
            #expect(layer.text() == "a" && layer.lifetime == 300)
        }
        #expect(bench.decoder.calls.withLock { $0 } == 1)
        bench.source.always(MockSource.tile("b", ["ETag": "2"]))
        bench.pass(1.1)
        #expect(bench.gather().text() == "b")
        #expect(!FileManager.default.fileExists(atPath: bench.settings.directory))
    }
}
