import Fields
import Foundation
import Hashing
import Support
import TileCache

/// Ingests each of a feed's files once, and keeps its store within bounds.
final class FeedIntake {
    enum Outcome {
        /// The store has it, from now or from before.
        case held
        case absent
        case failed
        /// It has failed before, and is not yet tried again.
        case postponed
    }

    private static let longestPostponement = 900.0
    private static let longestWaitForTurn = 120.0
    private static let filesBetweenPrunings = 25

    /// A folder that is emptied after each file.
    let downloads: String
    private(set) var summary = FeedPull.Summary()
    /// Set once the server has asked to be left alone.
    private(set) var refusal: FeedError?
    private let pull: FeedPull
    private let queue: HostQueue
    private var ledger: Ledger
    private var warnings: Set<String> = []

    init(_ pull: FeedPull, ledger path: String, scratch: String) throws {
        self.pull = pull
        downloads = scratch + "/files"
        queue = HostQueue(named: "feeds", cache: pull.cache)
        ledger = Ledger(path: path, draft: scratch + "/ledger", frames: try pull.feed.store.frameNames)
    }

    /// It gives away no key in an address, and changes with what is taken from the file.
    func key(for identity: String) -> String {
        let request = pull.feed.request
        let options: [Any?] = [
            request.choice.name, request.choice.level, request.band, request.variable, request.crs, request.bounds,
            request.noData, request.scale, request.offset,
        ]
        return Digest.name(for: ([identity] + options.map { "\($0 ?? "")" }).joined(separator: "\n"))
    }

    func holds(_ key: String) -> Bool { ledger.entry(key)?.frames != nil }

    /// - Parameters:
    ///   - isUrgent: Whether it is tried however often it has failed.
    ///   - deliver: Is given the edition that was taken last, and returns nil where there is no such file.
    @discardableResult
    func take(
        _ key: String, named name: String, place: (number: Int, count: Int)?, isUrgent: Bool = false,
        deliver: (Ledger.Edition?) throws -> Delivery?
    ) -> Outcome {
        let known = ledger.entry(key)
        if let known, !isUrgent, isPostponed(known) { return .postponed }
        try? FileManager.default.createDirectory(atPath: downloads, withIntermediateDirectories: false)
        defer { try? FileManager.default.removeItem(atPath: downloads) }
        do {
            guard let delivery = try deliver(known?.edition) else { return .absent }
            guard !delivery.paths.isEmpty else {
                ledger.record(Ledger.Entry(frames: known?.frames, edition: delivery.edition), as: key)
                return .held
            }
            pull.report(.file(name: name, place: place, byteCount: delivery.byteCount))
            summary.byteCount += delivery.byteCount
            ledger.record(Ledger.Entry(frames: try ingest(delivery), edition: delivery.edition), as: key)
            summary.files += 1
            if summary.files % Self.filesBetweenPrunings == 0 { try prune() }
            try ledger.saveIfDue()
            return .held
        } catch let error as FeedError where error.isRefusal {
            refusal = error
        } catch {
            ledger.record(Ledger.Entry(failures: (known?.failures ?? 0) + 1), as: key)
            fail(error)
        }
        return .failed
    }

    func fail(_ error: any Error) {
        summary.failures += 1
        pull.report(.failure(tidied("\(error)")))
    }

    func warn(_ text: String) {
        if warnings.insert(text).inserted { pull.report(.warning(tidied(text))) }
    }

    func finish() throws {
        try prune()
        ledger.forgetUnwanted()
        try ledger.save()
    }

    /// The pool tries a failed file again at its next pull, and then ever more rarely.
    private func isPostponed(_ entry: Ledger.Entry) -> Bool {
        guard pull.isScheduled, entry.failures > 1, let poll = pull.feed.poll else { return false }
        let pause = min(poll * pow(2, Double(entry.failures - 1)), Self.longestPostponement)
        return (0..<pause).contains(-entry.written.timeIntervalSinceNow)
    }

    /// Returns the names of the frames.
    private func ingest(_ delivery: Delivery) throws -> [String] {
        var request = pull.feed.request
        request.files = delivery.paths
        request.assumedTime = delivery.time
        if delivery.skipsForecasts { request.horizon = 0 }
        var names: [String] = []
        do {
            // One at a time on this host, so that many feeds need no more memory than the largest.
            let removed = try queue.withTurn(patience: Self.longestWaitForTurn) {
                try pull.feed.store.ingest(request, warn: { self.warn(FeedError.inTermsOfKeys($0)) }) { receipt in
                    names.append(receipt.frameName)
                    summary.frames += 1
                    pull.report(.frame(receipt))
                }
            }
            summary.removed += removed
        } catch {
            throw FeedError(ingest: error)
        }
        return names
    }

    private func prune() throws {
        let result = try pull.feed.retention.apply(to: pull.feed.store)
        summary.removed += result.removed
        ledger.retain(frames: try pull.feed.store.frameNames)
        if result.isTooLarge, summary.files > 0 {
            warn("The frames from now on are larger than 'max_size'; raise it, or shorten 'horizon'.")
        }
    }

    private func tidied(_ text: String) -> String { text.replacing(downloads + "/", with: "") }
}
