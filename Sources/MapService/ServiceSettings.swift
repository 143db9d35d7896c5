import Foundation
import HTTPMessages
import MapRenderer
import MapStore
import Settings
import Support

/// The part of the configuration that answering requests needs.
package struct ServiceSettings: Sendable {
    package let access: AccessPolicy
    package let store: StoreSettings
    /// Without a slash at its end.
    package private(set) var publicURL: String?
    /// The segments of the path under which all routes lie.
    private(set) var pathPrefix: [String] = []
    @Boxed private(set) var renderer: RendererSettings
    let errorMode: ErrorMode
    let hasPlayground: Bool
    let styles: StyleMap
    private var views: [String: View] = [:]

    package init(_ root: Section, renderer: RendererSettings) throws {
        access = try AccessPolicy(root)
        self.renderer = renderer
        store = try StoreSettings(root)
        errorMode = try root["onerror"]?.choice() ?? .status
        hasPlayground = try root["playground"]?.bool() ?? true
        styles = try StyleMap(root["styles"], catalog: renderer.catalog)
        if let setting = root["public_url"] {
            let url = try setting.parsed(as: "an address such as https://example.com/maps") { text in
                URLComponents(string: text).flatMap {
                    ["http", "https"].contains($0.scheme) && $0.host != nil && $0.query == nil ? $0 : nil
                }
            }
            pathPrefix = url.path.split(separator: "/").map(String.init)
            publicURL = url.string?.replacing(/\/+$/, with: "")
        }
        for (name, setting) in try root["views"]?.entries() ?? [] {
            let view = try View(setting, settings: self)
            views[name] = view
        }
    }

    var limits: Limits { renderer.limits }

    func view(named name: String) throws(Problem) -> View {
        // No suggestion: this route is open to all, and the names are the operator's to give out.
        guard let view = views[name] ?? views.first(where: { $0.key.lowercased() == name.lowercased() })?.value else {
            throw Problem(status: 404, "No view is named \(Spelling.quoted(name)).")
        }
        return view
    }

    func admit(_ request: Request, to address: Address) throws(Problem) -> AccessPolicy.Grant {
        var isPrivate = false
        if case .view(let name, _) = address.route {
            isPrivate = (try? view(named: name))?.needsSignature(at: address) == true
        }
        return try access.admit(request, to: address, isPrivate: isPrivate)
    }
}
