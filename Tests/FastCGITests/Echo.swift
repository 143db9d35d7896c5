import FastCGI
import Foundation
import HTTPMessages
import Support

/// Echoes the body. The paths `/hold` and `/wait` wait for `gate` first, and `/wait` says so beforehand.
final class Echo: Application {
    let bodyLimit = 300_000
    let gate = DispatchSemaphore(value: 0)
    private let seen = Locked<[String]>([])

    var paths: [String] { seen.withLock { $0 } }

    func kind(of request: Request) -> RequestKind { ("echo", request.path == Array("/probe".utf8)) }

    func respond(to request: Request, within budget: TimeBudget) -> Response {
        let path = String(decoding: request.path, as: UTF8.self)
        seen.withLock { $0.append(path) }
        if path == "/wait" { budget.willWait() }
        if path == "/hold" || path == "/wait" { gate.wait() }
        return Response(status: 200, body: request.body)
    }

    func refuse(_ request: Request, because refusal: Refusal) -> Response {
        Response(status: refusal == .bodyTooLarge ? 413 : 503, body: Array("\(refusal) ".utf8) + request.path)
    }
}
