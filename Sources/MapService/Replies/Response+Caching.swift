import CISAL
import Foundation
import HTTPMessages

extension Response {
    /// nginx asks again this often, so a deleted map, a withdrawn key or a new configuration shows within a minute.
    private static let longestInNginx = 55

    /// Adds a strong ETag and a lifetime.
    func cacheable(for seconds: Double, isImmutable: Bool = false) -> Response {
        var response = self
        let checksum = crc64_ecma_refl(0, body, UInt64(body.count))
        response.headers["ETag"] = "\"\(String(checksum, radix: 16))-\(String(body.count, radix: 16))\""
        response.setLifetime(Int(max(0, seconds)), suffix: isImmutable ? ", immutable" : "")
        return response
    }

    /// Ends the lifetime with the URL's, and keeps what an API key fetched out of shared caches.
    func limited(by grant: AccessPolicy.Grant) -> Response {
        guard grant.expires != nil || grant.hasAPIKey else { return self }
        var response = self
        var seconds = headers["Cache-Control"]?.split(separator: "=").dropFirst().first.flatMap { Int($0) } ?? 0
        if let expires = grant.expires {
            // Caches count in whole seconds, and would overstay by one.
            seconds = min(seconds, Int(expires.timeIntervalSinceNow) - 1)
            response.setLifetime(seconds)
        }
        if grant.hasAPIKey {
            response.headers["Cache-Control"] = seconds > 0 ? "private, max-age=\(seconds)" : "private, no-store"
            response.headers["X-Accel-Expires"] = nil
        }
        return response
    }

    /// 304 in place of a reply that the client already has.
    func conditional(on request: Request) -> Response {
        guard status == 200, request.method != "POST", let tag = headers["ETag"],
            let known = request.headers["If-None-Match"], known == "*" || known.contains(tag)
        else { return self }
        var response = Response(status: 304, headers: headers)
        response.loggedWarning = loggedWarning
        response.headers["Content-Type"] = nil
        return response
    }

    private mutating func setLifetime(_ seconds: Int, suffix: String = "") {
        headers["Cache-Control"] = seconds > 0 ? "public, max-age=\(seconds)\(suffix)" : "no-store"
        headers["X-Accel-Expires"] = seconds > 0 ? String(min(seconds, Self.longestInNginx)) : nil
    }
}
