import Foundation
import HTTPMessages
import Support

/// Translates between requests and replies and the CGI forms that FastCGI carries.
package enum CGI {
    /// - Parameter parameters: `NAME=value` entries, such as nginx's stock `fastcgi_params` give.
    package static func request(from parameters: [[UInt8]]) -> Request {
        var request = Request(path: [])
        var port: String?
        for entry in parameters {
            let (nameBytes, value) = entry[...].split(atFirst: "=")
            switch text(nameBytes) {
            case "REQUEST_METHOD": request.method = text(value)
            case "REQUEST_SCHEME": request.scheme = text(value)
            case "SERVER_PORT": port = text(value)
            case "REQUEST_URI":
                let (path, query) = value.split(atFirst: "?")
                (request.path, request.query) = (Array(path), Array(query))
            case let name where name.hasPrefix("HTTP_"):
                let dashed = nameBytes.dropFirst(5).map { $0 == UInt8(ascii: "_") ? UInt8(ascii: "-") : $0 }
                request.headers.add(text(dashed[...]).lowercased(), text(value))
            default: break
            }
        }
        // Debian's `fastcgi_params` pass the host without its port.
        if let port, port != "80", port != "443", let host = request.headers["host"],
            host.hasSuffix("]") || !host.utf8.contains(UInt8(ascii: ":"))
        {
            request.headers["host"] = "\(host):\(port)"
        }
        return request
    }

    /// The status and headers. The body follows even for HEAD: nginx strips it, and may cache it for a later GET.
    package static func head(of response: Response, now: Date = .now) -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(1024)
        func add(_ name: String, _ value: String) {
            let start = bytes.count
            bytes += name.utf8
            bytes += ": ".utf8
            bytes += value.utf8
            for index in start..<bytes.count where bytes[index] < 32 || bytes[index] == 127 { bytes[index] = 32 }
            bytes += "\r\n".utf8
        }
        add("Status", "\(response.status) \(reasons[response.status] ?? "Status")")
        // nginx's cache adds no Age, but keeps this date, so the caches after it do not start the lifetime anew.
        add("Date", UTCText.of(Int(now.timeIntervalSince1970), format: "%a, %d %b %Y %T GMT"))
        if response.status != 204, response.status != 304 { add("Content-Length", String(response.body.count)) }
        for field in response.headers.fields where !ownFields.contains(field.name.lowercased()) {
            add(field.name, field.value)
        }
        bytes += "\r\n".utf8
        return bytes
    }

    private static let ownFields: Set = ["status", "date", "content-length"]

    private static let reasons: [Int: String] = [
        200: "OK", 201: "Created", 204: "No Content", 301: "Moved Permanently", 302: "Found", 304: "Not Modified",
        308: "Permanent Redirect", 400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found",
        405: "Method Not Allowed", 409: "Conflict", 410: "Gone", 413: "Content Too Large", 414: "URI Too Long",
        415: "Unsupported Media Type", 422: "Unprocessable Content", 429: "Too Many Requests",
        500: "Internal Server Error", 502: "Bad Gateway", 503: "Service Unavailable", 507: "Insufficient Storage",
    ]

    private static func text(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
}

extension ArraySlice<UInt8> {
    fileprivate func split(atFirst separator: Unicode.Scalar) -> (Self, Self) {
        let index = firstIndex(of: UInt8(ascii: separator)) ?? endIndex
        return (self[..<index], self[index...].dropFirst())
    }
}
