import Foundation
import TestSupport
import Testing
import TileSources

@Suite(.serialized) struct MannersTests {
    @Test func connectionsAreLimitedAcrossProcesses() throws {
        let bench = try Bench()
        bench.definition.policy.connections = 3
        bench.source.always(nil)
        let results = (0..<3).map { bench.begin(Bench.row(3, y: $0), in: bench.process()) }
        for round in 1...3 {
            #expect(eventually { bench.source.count >= round * 3 })
            usleep(30_000)
            #expect(bench.source.count == round * 3)
            bench.source.release()
        }
        #expect(results.allSatisfy { $0().isWhole })
    }

    @Test(arguments: [true, false]) func theRateIsLimitedWithOrWithoutADirectory(hasDirectory: Bool) throws {
        let bench = try Bench()
        bench.definition.policy.rate = (perSecond: 0.01, burst: 4)
        if !hasDirectory { bench.settings.directory = try bench.folder.write([], to: "file") }
        let results = (0..<2).map { bench.begin(Bench.row(3, y: $0), in: hasDirectory ? bench.process() : nil) }
        for count in 4...6 {
            #expect(eventually { bench.source.count >= count })
            usleep(30_000)
            #expect(bench.source.count == count)
            bench.pass(100)
        }
        #expect(results.allSatisfy { $0().isWhole })
    }

    @Test func aFailedTileRestsLongerEachTimeButNeverTenSeconds() throws {
        let bench = try Bench()
        bench.source.always(MockSource.outage)
        for attempt in 1...8 {
            #expect(bench.gather().reason == "HTTP 503")
            #expect(bench.source.count == attempt)
            if attempt >= 4 {
                bench.pass(2)
                bench.gather(in: bench.process())
                #expect(bench.source.count == attempt)
            }
            bench.pass(attempt >= 4 ? 6 : 8)
        }
        bench.source.always(MockSource.tile("a"))
        #expect(bench.gather().isWhole)
    }

    @Test func retryAfterPausesTheWholeSourceInEveryProcess() throws {
        let bench = try Bench()
        bench.source.always(.failure(TileFailure("HTTP 429", scope: .source, retryAfter: 120)))
        bench.gather()
        bench.source.always(MockSource.tile("a"))
        bench.pass(100)
        #expect(bench.gather(Bench.row(3), in: bench.process()).reason == "HTTP 429")
        #expect(bench.gather().reason == "HTTP 429" && bench.source.count == 1)
        bench.pass(21)
        #expect(bench.gather(Bench.row(3) + [Bench.tile]).isWhole)
    }

    @Test func aDeadSourceGetsOneTrialAtATimeAndComesBackWhole() throws {
        let bench = try Bench()
        bench.source.always(MockSource.outage)
        bench.gather(Bench.row(6, y: 0))
        bench.pass(3)
        bench.gather(Bench.row(1, y: 1))
        for trial in 1...5 {
            bench.pass(8.1)
            #expect(bench.gather(Bench.row(6, y: 1 + trial), in: bench.process()).reason == "HTTP 503")
            #expect(bench.source.count == 7 + trial)
        }
        bench.source.always(MockSource.tile("a"))
        #expect(bench.gather(Bench.row(6, y: 20)).missingCount == 6)
        bench.pass(8.1)
        #expect(bench.gather(Bench.row(6, y: 20)).isWhole)
    }

    @Test func aBlockedSourceIsTriedOnceAMinute() throws {
        let bench = try Bench()
        var block = TileFailure("blocked", scope: .source)
        block.sign = .block
        bench.source.always(.failure(block))
        bench.gather()
        for trial in 1...3 {
            bench.pass(31)
            #expect(bench.gather(Bench.row(4, y: trial)).reason == "blocked" && bench.source.count == trial)
            bench.pass(31)
            #expect(bench.gather(Bench.row(4, y: trial)).reason == "blocked" && bench.source.count == trial + 1)
        }
        bench.source.always(MockSource.tile("a"))
        bench.pass(61)
        #expect(bench.gather(Bench.row(4)).isWhole)
    }

    @Test func faultsOfSingleTilesNeverOpenTheBreaker() throws {
        let bench = try Bench()
        bench.source.always(.success(TileReply(.bytes(Array("<html>".utf8)))))
        for row in 0..<3 {
            #expect(bench.gather(Bench.row(30, y: row)).reason == "not a tile")
            bench.pass(3)
        }
        #expect(bench.source.count == 90 && bench.files().isEmpty)
    }

    @Test func aLongReasonStillReachesOtherProcesses() throws {
        let bench = try Bench()
        let reason = String(repeating: "\u{1F327}\"\n", count: 2000)
        bench.source.always(.failure(TileFailure(reason, retryAfter: .infinity)))
        let tiles = Bench.row(100)
        bench.gather(tiles)
        let layer = bench.gather(tiles, in: bench.process())
        #expect(bench.source.count == 100 && layer.reason?.hasPrefix("\u{1F327}\" \u{1F327}") == true)
    }
}
