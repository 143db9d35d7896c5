import Fields
import Foundation
import HTTPMessages
import Hashing
import Loading
import Support

/// Brings a server's files to the `FeedIntake`, and ends the pull where too many fail.
final class RemoteTaker {
    private static let mostFailuresInARow = 5

    let server: FeedServer
    private let files: RemoteFiles
    private let intake: FeedIntake
    private var failuresInARow = 0
    /// Whether any file was there.
    private(set) var hasFoundAny = false
    /// What a first step lacks, which is a fault only if no other step has it.
    private(set) var lackAtStart: FeedError?
    /// The name of the first that was not there.
    private(set) var firstAbsent: String?

    init(_ files: RemoteFiles, server: FeedServer, intake: FeedIntake) {
        self.files = files
        self.server = server
        self.intake = intake
    }

    func holds(_ file: WantedFile) -> Bool {
        guard !file.isLatest, intake.holds(key(of: file)) else { return false }
        hasFoundAny = true
        return true
    }

    @discardableResult
    func take(_ file: WantedFile) throws -> FeedIntake.Outcome {
        if holds(file) { return .held }
        let name = NameTemplate.fileName(in: files.addresses(of: file)[0])
        let outcome = intake.take(key(of: file), named: name, place: file.place, isUrgent: file.isLatest) { known in
            try deliver(file, known: known)
        }
        if let refusal = intake.refusal { throw refusal }
        if outcome == .absent { firstAbsent = firstAbsent ?? name } else { hasFoundAny = true }
        if outcome == .held { failuresInARow = 0 }
        if outcome == .failed { failuresInARow += 1 }
        guard failuresInARow < Self.mostFailuresInARow else {
            throw FeedError("\(failuresInARow) files in a row have failed, so the rest is left for the next pull.")
        }
        return outcome
    }

    /// A mirror has the same files, so the host is no part of it.
    private func key(of file: WantedFile) -> String {
        let paths = files.addresses(of: file).map { $0.split(separator: "/").dropFirst(2).joined(separator: "/") }
        // Some services name a run by its hour alone.
        let time = file.isLatest ? "" : Timestamp.text(file.time)
        return intake.key(for: (paths + [time, files.choice.name ?? ""] + files.matches).joined(separator: "\n"))
    }

    /// Nil if any part is not there.
    private func deliver(_ file: WantedFile, known: Ledger.Edition?) throws -> Delivery? {
        var delivery = Delivery(paths: [], time: file.isLatest ? nil : file.time + (file.step ?? 0))
        delivery.skipsForecasts = file.isSuperseded
        var edition = Ledger.Edition()
        let conditions = files.templates.count == 1 && files.inventory == nil ? known?.conditions ?? [:] : [:]
        for (index, url) in files.addresses(of: file).enumerated() {
            let name = NameTemplate.fileName(in: url)
            guard let ranges = try ranges(of: url, named: name, isFirstStep: file.step == 0) else { return nil }
            // GDAL tells some formats by their extension.
            let path = "\(intake.downloads)/\(index == 0 ? "" : "\(index + 1)-")\(name.suffix(100).drop { $0 == "." })"
            let download: Download
            let response: Response?
            do throws(FeedError) {
                download = try Download(path: path, ranges: ranges)
                response = try server.fill(download, from: url, conditions: conditions)
            } catch {
                throw FeedError("\(name): \(error).", isRefusal: error.isRefusal)
            }
            guard let response else { return nil }
            guard response.status != 304 else { return Delivery(paths: [], edition: known) }
            guard files.inventory == nil || ranges.allSatisfy({ download.start(of: $0).starts(with: "GRIB".utf8) })
            else { throw FeedError("\(name) does not have its fields where its inventory says.") }
            delivery.paths.append(path)
            delivery.byteCount += download.byteCount
            if file.isLatest { try edition.add(fileAt: path, headers: response.headers) }
        }
        guard file.isLatest else { return delivery }
        delivery.edition = edition
        if edition.digest == known?.digest { delivery.paths = [] }
        return delivery
    }

    private func ranges(of url: String, named name: String, isFirstStep: Bool) throws -> [Range<Int>]? {
        guard let inventoryName = files.inventory else { return [Download.wholeFile] }
        let bytes: [UInt8]?
        do { bytes = try server.document(at: inventoryName.address(beside: url)) } catch {
            throw FeedError("The inventory of \(name): \(error).", isRefusal: error.isRefusal)
        }
        guard let bytes, !bytes.isEmpty else { return nil }
        let inventory = try GRIBInventory(bytes, of: name)
        do { return try files.ranges(in: inventory) } catch {
            // Sums, means and extremes begin with the second step.
            guard isFirstStep else { throw error }
            lackAtStart = error
            return nil
        }
    }
}

extension Ledger.Edition {
    fileprivate var conditions: Headers { Headers.conditions(etag: tag, lastModified: modified) }

    fileprivate mutating func add(fileAt path: String, headers: Headers) throws {
        let file = try FileHandle(forReadingFrom: URL(filePath: path))
        while let piece = try file.read(upToCount: 4 << 20), !piece.isEmpty {
            digest = Digest.hex(Digest.sha256(Array(digest.utf8) + Array(piece)))
        }
        tag = headers["ETag"]
        modified = headers["Last-Modified"]
    }
}
