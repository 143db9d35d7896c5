import Features
import Locales
import Scene
import Support

/// Fills templates with what features say of themselves, and notes the names that mean nothing.
struct CaptionWriter {
    private static let mostTold = 3

    private let wording: Wording
    private let units: Units
    /// The names of the map's fields.
    private let fields: [String]
    private var templates: [String: CaptionTemplate] = [:]
    /// For each name, how many features lack it, of how many that were asked.
    private var lacks: [String: (lacking: Int, asked: Int)] = [:]
    private var knownKeys: [String] = []

    init(wording: Wording, units: Units, fields: [String]) {
        self.wording = wording
        self.units = units
        self.fields = fields
    }

    var warnings: [String] {
        lacks.filter { $0.value.lacking > 0 }.sorted { $0.key < $1.key }.prefix(Self.mostTold).map { key, count in
            let slot = Spelling.quoted("{\(key)}")
            guard count.lacking == count.asked else {
                return "text: \(slot) is empty for \(count.lacking) of \(count.asked) features"
            }
            let ofFields = fields.flatMap { field in CaptionText.Member.allCases.map { "\(field).\($0.rawValue)" } }
            let guess = Spelling.nearest(to: key, in: knownKeys + fields + ofFields)
            return "text: \(slot) is no property and no field of the map"
                + (guess.map { "; did you mean {\($0)}?" } ?? "")
        }
    }

    /// - Parameter ordinal: From 1.
    mutating func text(
        _ template: String, of feature: Feature, title: String?, ordinal: Int, journey: Shape.Journey? = nil
    )
        -> CaptionText
    {
        let parsed = templates[template] ?? CaptionTemplate(template)
        templates[template] = parsed
        var text = CaptionText()
        for piece in parsed.pieces where !text.isFull {
            switch piece {
            case .words(let words): text.append(.words(words))
            case .slot(let slot) where slot.key == "n": text.append(.words(String(ordinal)))
            case .slot(let slot):
                if let value = value(for: slot) {
                    text.append(value)
                    continue
                }
                let words =
                    words(for: slot, of: feature, title: title) ?? journey.flatMap { self.words(for: slot, of: $0) }
                lacks[slot.key, default: (0, 0)].asked += 1
                if words == nil {
                    lacks[slot.key, default: (0, 0)].lacking += 1
                    if knownKeys.isEmpty { knownKeys = Array(feature.values.keys.sorted().prefix(256)) }
                }
                text.append(.words(words ?? ""))
            }
        }
        return text
    }

    private func value(for slot: CaptionTemplate.Slot) -> CaptionText.Piece? {
        if fields.contains(slot.key) { return .value(field: slot.key, member: nil, decimals: slot.decimals) }
        guard let dot = slot.key.lastIndex(of: "."), fields.contains(String(slot.key[..<dot])),
            let member = CaptionText.Member(rawValue: slot.key[dot...].dropFirst().lowercased())
        else { return nil }
        return .value(field: String(slot.key[..<dot]), member: member, decimals: slot.decimals)
    }

    private func words(for slot: CaptionTemplate.Slot, of feature: Feature, title: String?) -> String? {
        guard let property = feature.property(anyCase: slot.key) else {
            return ["name", "title"].contains(slot.key.lowercased()) ? title : nil
        }
        if let decimals = slot.decimals, let number = NumberText.number(property.description) {
            return wording.number(number, decimals: decimals)
        }
        // A whole number may be a year or an id, which no locale groups.
        guard let number = property.number, number != number.rounded() else { return property.description }
        return wording.number(number)
    }

    private func words(for slot: CaptionTemplate.Slot, of journey: Shape.Journey) -> String? {
        if slot.key == "duration" { return wording.duration(max(60, (journey.duration / 60).rounded() * 60)) }
        guard slot.key == "distance" else { return nil }
        let shown = units.conversion(from: "km")
        let length = journey.distance / 1000 * shown.factor
        return wording.number(length, decimals: slot.decimals ?? (length < 100 ? 1 : 0)) + " "
            + (shown.unit ?? "km")
    }
}

extension Feature {
    /// Shapefiles and spreadsheets spell their columns in any case.
    func property(anyCase key: String) -> PropertyValue? {
        if let exact = self[key] { return exact }
        let lower = key.lowercased()
        return values.filter { $0.key.lowercased() == lower }.min { $0.key < $1.key }?.value
    }
}
