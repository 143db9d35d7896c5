import Fields
import Foundation
import Loading
import Settings
import Support
import Timelines

/// A folder into which another program puts files. They are only read.
struct WatchedFolder: Sendable {
    /// Files that make frames together: one, or a wind's two.
    private struct Group {
        let paths: [String]
        let time: Date?
        let changed: Date
        /// As they were when they were listed.
        let identity: String
    }

    /// A file is taken to be whole once it has not changed for so many seconds.
    private static let settlingTime = 2.0
    private static let unfinishedEndings = [".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", "~"]

    private let path: String
    /// As in a shell.
    private var pattern = "*"
    private var nameFormat: TimeFormat?
    private let holdsWind: Bool

    init(_ folder: Setting, files: Setting?, choice: FieldChoice) throws {
        path = try folder.path()
        holdsWind = choice.name.flatMap(Spelling.match) == KnownField.wind
        guard let files else { return }
        pattern = try files.parsed(as: "a file's name, such as *.tif, with no folder") { $0.contains("/") ? nil : $0 }
        let template = try NameTemplate(pattern, of: files)
        guard !template.isFixed else { return }
        guard let format = template.nameFormat, !template.hasStep, !pattern.contains(where: "*?".contains) else {
            throw files.error("must have either * and ?, or a whole time such as {time:%Y%m%d%H%M}.")
        }
        (pattern, nameFormat) = ("*", format)
    }

    /// Those of the files that are the feed's.
    func names() throws(FeedError) -> [String] {
        guard let names = try? FileManager.default.contentsOfDirectory(atPath: path) else {
            throw FeedError("\(path) is not a folder that this user can read.")
        }
        return names.filter { name in
            let isGrid = !name.hasPrefix(".") && !IngestRequest.isSidecar(name)
            let isFinished = !Self.unfinishedEndings.contains(where: name.lowercased().hasSuffix)
            let isWanted = nameFormat.map { $0.time(inName: name) != nil } ?? (fnmatch(pattern, name, 0) == 0)
            return isGrid && isFinished && isWanted && !LocalFile(path: path + "/" + name).isFolder
        }
    }

    /// Oldest first, so that a corrected file replaces the frames of the first.
    func walk(with intake: FeedIntake) throws {
        let fresh = try groups().filter { !intake.holds(intake.key(for: $0.identity)) }
        let youngest = fresh.map(\.changed.timeIntervalSinceNow).max() ?? -.infinity
        Thread.sleep(forTimeInterval: max(0, Self.settlingTime + min(0, youngest)))
        for (index, group) in fresh.enumerated() where Self.identity(of: group.paths) == group.identity {
            let name = NameTemplate.fileName(in: group.paths[0])
            intake.take(intake.key(for: group.identity), named: name, place: (index + 1, fresh.count)) { _ in
                Delivery(paths: group.paths, time: group.time)
            }
        }
    }

    private func groups() throws -> [Group] {
        // The names of a wind's components differ only in a u and a v.
        let names = Dictionary(grouping: try names().sorted()) {
            holdsWind ? $0.lowercased().replacing("v", with: "u") : $0
        }
        return names.values.map { names in
            let paths = names.map { path + "/" + $0 }
            return Group(
                paths: paths, time: nameFormat?.time(inName: names[0]),
                changed: paths.map(Self.lastChange).max() ?? .distantPast, identity: Self.identity(of: paths))
        }.sorted { ($0.changed, $0.identity) < ($1.changed, $1.identity) }
    }

    private static func identity(of paths: [String]) -> String {
        paths.map { "\($0) \(LocalFile(path: $0).version ?? "")" }.joined(separator: "\n")
    }

    private static func lastChange(of path: String) -> Date {
        var status = stat()
        guard stat(path, &status) == 0 else { return .distantPast }
        return Date(timeIntervalSince1970: Double(status.st_mtim.tv_sec) + Double(status.st_mtim.tv_nsec) / 1e9)
    }
}
