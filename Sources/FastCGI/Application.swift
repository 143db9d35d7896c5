import HTTPMessages

/// `route` is one of a fixed set of names, under which a request is counted. A probe asks how the pool is, which is worth
/// knowing most when the queue is long.
package typealias RequestKind = (route: String, isProbe: Bool)

/// A responder that can also sort requests by their path alone, at once.
package protocol Application: Responder {
    func kind(of request: Request) -> RequestKind
}
