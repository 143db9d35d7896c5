import Fields
import Foundation
import TileCache

/// One run of a feed: it fetches and ingests what its store lacks, and removes what is no longer wanted.
///
/// Its own files are in `.feed` in the store: a lock, the `Ledger`, and a scratch folder while it runs.
package struct FeedPull {
    package enum Event {
        /// Why nothing is happening.
        case wait(String)
        /// A file that is about to be ingested, with its number among those of its run or series.
        case file(name: String, place: (number: Int, count: Int)?, byteCount: Int)
        case frame(GridStore.Receipt)
        case warning(String)
        case failure(String)
    }

    package struct Summary {
        package var files = 0
        package var frames = 0
        /// Of the files' wanted parts, as they were fetched.
        package var byteCount = 0
        package var removed = 0
        package var failures = 0
    }

    let feed: Feed
    let cache: CacheSettings
    /// Whether the pool has started it, and will start another soon.
    let isScheduled: Bool
    let report: (Event) -> Void

    package init(_ feed: Feed, cache: CacheSettings, isScheduled: Bool, report: @escaping (Event) -> Void) {
        self.feed = feed
        self.cache = cache
        self.isScheduled = isScheduled
        self.report = report
    }

    /// Every failure is reported and counted.
    /// - Parameter time: The moment whose newest files are wanted, if that is not the present.
    package func run(at time: Date? = nil) -> Summary {
        let folder = feed.store.folder + "/.feed"
        do {
            guard let lock = try takeLock(in: folder) else { return Summary() }
            defer { close(lock) }
            return try feed.store.withScratchFolder(in: folder) { scratch in
                let intake = try FeedIntake(self, ledger: folder + "/ledger.json", scratch: scratch)
                do { try walk(at: time ?? .now, with: intake) } catch { intake.fail(error) }
                do { try intake.finish() } catch { intake.fail(error) }
                return intake.summary
            }
        } catch {
            report(.failure("\(error)"))
            return Summary(failures: 1)
        }
    }

    private func walk(at time: Date, with intake: FeedIntake) throws {
        switch feed.origin {
        case .folder(let folder): try folder.walk(with: intake)
        case .server(let files, let schedule):
            let server = FeedServer(files, cache: cache) { report(.wait($0)) }
            let taker = RemoteTaker(files, server: server, intake: intake)
            try schedule.walk(at: time, with: taker)
            guard !taker.hasFoundAny else { return }
            if let lack = taker.lackAtStart { throw lack }
            let status = server.lastAbsence.map { " (HTTP \($0))" } ?? ""
            let example = taker.firstAbsent.map { ", such as \($0)" } ?? " in its listing"
            throw FeedError(
                "The server has none of the feed's files\(example)\(status). "
                    + "If they have moved, give the feed its new 'url'.")
        }
    }

    /// The kernel frees it however the process ends. Nil if a scheduled pull finds another at work.
    private func takeLock(in folder: String) throws -> Int32? {
        try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        let lock = open(folder + "/lock", O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0o666)
        guard lock >= 0 else { throw FeedError(unwritable: access(folder, F_OK) == 0 ? folder : feed.store.folder) }
        // Where the file system has no locks, everyone goes ahead.
        guard flock(lock, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK else { return lock }
        guard !isScheduled else {
            close(lock)
            return nil
        }
        report(.wait("another pull is at work; waiting for it"))
        while flock(lock, LOCK_EX) != 0, errno == EINTR {}
        return lock
    }
}
