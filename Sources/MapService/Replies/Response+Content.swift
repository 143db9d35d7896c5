import Foundation
import HTTPMessages
import MapRenderer
import Support

extension Response {
    /// nginx must hold all headers in one buffer.
    private static let longestHeader = 2000

    init(type: String, body: [UInt8]) {
        self.init(status: 200, headers: ["Content-Type": type], body: body)
    }

    init(json value: some Encodable) {
        self.init(type: "application/json", body: JSONText.line(of: value))
    }

    /// Adds what the headers say about a map.
    func describing(_ report: MapReport) -> Response {
        var response = cacheable(for: report.lifetime).warning(of: report.warnings)
        let times = report.layers.compactMap { layer in layer.time.map { "\(layer.name)=\($0.formatted(.iso8601))" } }
        if !times.isEmpty { response.headers["X-Map-Time"] = Self.headerText(times.joined(separator: ", ")) }
        let timings = report.timings
        response.headers["Server-Timing"] = [
            ("gather", timings.gather), ("draw", timings.draw), ("encode", timings.encode),
        ]
        .map { "\($0);dur=\(($1 * 1e5).rounded() / 100)" }.joined(separator: ", ")
        return response
    }

    func warning(of warnings: [String]) -> Response {
        guard !warnings.isEmpty else { return self }
        var response = self
        response.headers["X-Map-Warning"] = Self.headerText(warnings.joined(separator: "; "))
        response.loggedWarning = Self.headerText(warnings.map(LoggedWarning.text).joined(separator: "; "))
        return response
    }

    /// Maps are meant to be used from other sites, so scripts there may read them.
    func withCommonHeaders() -> Response {
        var response = self
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Access-Control-Expose-Headers"] = "*"
        return response
    }

    /// Printable ASCII, with all else percent-encoded.
    static func headerText(_ text: String) -> String {
        let escaped = PercentCoding.encode(text.utf8.prefix(longestHeader)) {
            $0.isVisibleASCII || $0 == UInt8(ascii: " ")
        }
        return escaped.utf8.count < longestHeader ? escaped : escaped.prefix(longestHeader - 3) + "..."
    }
}
