import Drawing
import Locales
import Looks
import Raster
import Scene
import Support

extension Panel {
    /// What a scene wants printed over its map, the most important first.
    static func all(from annotations: Annotations, for framed: FramedScene, settings: Boxed<RendererSettings>)
        -> [Panel]
    {
        let scene = framed.scene
        let theme = framed.resolved.theme
        let titles = ReaderTitles(framed: framed, settings: settings)
        let headline = title(of: scene, theme: theme)
        // A stale frame is flagged even where the time is not wanted.
        let timeCorner = scene.timestamp.corner(usually: headline == nil ? .topLeft : .bottomRight)
        let time = TimePanel(
            annotations.times.map { (titles[$0.layer], $0.frames) }, frameCount: framed.clock.frameCount,
            zone: scene.timeZone, wording: scene.wording, flagsOnly: timeCorner == nil)
        var panels = notices(annotations.flags, isAlarm: true) { titles[$0] }
        if let time {
            let isAlarming = annotations.times.contains { $0.frames.contains { $0.flag != nil } }
            let panel = Panel(.time, name: "the time", corner: timeCorner ?? .topLeft) { time.draw(with: $0) }
            panels.insert(panel, at: isAlarming ? 0 : panels.count)
        }
        if let headline { panels.insert(headline, at: 0) }
        if let corner = scene.legend.corner(usually: .bottomLeft) {
            var shown: Set<Legend> = []
            for (layer, legend) in annotations.legends where shown.insert(legend).inserted {
                let panel = LegendPanel(legend: legend, units: scene.units)
                panels.append(Panel(.legend, name: "the legend of \(layer)", corner: corner) { panel.draw(with: $0) })
            }
            panels += keys(of: annotations.keyEntries, units: scene.units, corner: corner)
            panels += annotations.keys.map { $0.panel(in: corner) }
        }
        if let corner = scene.profile.corner(usually: .bottomLeft), let (heights, color) = annotations.profile {
            let chart = ProfilePanel(profile: heights, color: color, units: scene.units)
            panels.append(Panel(.profile, name: "the profile", corner: corner) { chart.draw(with: $0) })
        }
        if let corner = scene.scaleBar.corner(usually: .bottomLeft) {
            let bar = ScaleBar(metresPerPixel: framed.viewport.metresPerPixel, units: scene.units)
            panels.append(Panel(.scaleBar, name: "the scale bar", corner: corner) { bar.draw(with: $0) })
        }
        if let logo = theme.logo { panels.append(logo.panel) }
        return panels + notices(annotations.notes, isAlarm: false) { titles[$0] }
    }

    static func title(of scene: Scene, theme: Theme) -> Panel? {
        let lines = [scene.title, scene.subtitle].map { $0 == "" ? nil : $0 }
        guard lines != [nil, nil] else { return nil }
        let title = TitlePanel(title: lines[0], subtitle: lines[1], logo: theme.logo)
        return Panel(.title, name: "the title", corner: .topLeft) { title.draw(with: $0) }
    }

    /// Each once, though a source may be drawn twice.
    static func notices(_ notices: [(name: String, text: String)], isAlarm: Bool, title: (String) -> String) -> [Panel]
    {
        var shown: Set<[String]> = []
        return notices.compactMap { name, text -> Panel? in
            let subject = title(name)
            guard shown.insert([subject, text]).inserted else { return nil }
            return Panel(.notice, name: "the notice on \(name)", corner: .topLeft) { pen in
                notice(pen.wording.labelled(subject, pen.wording(text)), isAlarm: isAlarm, with: pen)
            }
        }
    }

    /// One for each ramp, and one for all the kinds that have the same title.
    private static func keys(of entries: [KeyEntry], units: Units, corner: Placement.Corner) -> [Panel] {
        var panels: [Panel] = []
        var lists: [(first: KeyEntry, kinds: [(name: String, rank: Int, swatch: Swatch)])] = []
        var seen: Set<ObjectIdentifier> = []
        var ramps: Set<Legend> = []
        var names: Set<[String]> = []
        for entry in entries where seen.insert(ObjectIdentifier(entry)).inserted {
            switch entry.meaning {
            case .ramp(let legend):
                guard ramps.insert(legend).inserted else { continue }
                let panel = LegendPanel(legend: legend, units: units)
                panels.append(Panel(.key, name: "the key of \(entry.layer)", corner: corner) { panel.draw(with: $0) })
            case .kind(let name, let rank, let swatch):
                guard names.insert([entry.title, name]).inserted else { continue }
                let index = lists.firstIndex { $0.first.title == entry.title } ?? lists.count
                if index == lists.count { lists.append((entry, [])) }
                lists[index].kinds.append((name, rank, swatch))
            }
        }
        for (first, kinds) in lists {
            let sorted = kinds.sorted { $0.rank < $1.rank }
            let panel = Panel(.key, name: "the key of \(first.layer)", corner: corner) { pen in
                let items = sorted.map { LegendList.Item(name: pen.wording($0.name), swatch: $0.swatch) }
                return LegendList(title: pen.wording(first.title), items: items).draw(with: pen)
            }
            panels.append(panel)
        }
        return panels
    }

    private static func notice(_ words: String, isAlarm: Bool, with pen: PanelPen) -> PanelArt? {
        // Cut to a letter or two, it would say nothing and hide the map.
        guard pen.maxWidth >= pen.pixels(60) else { return nil }
        let (insetX, insetY) = (pen.pixels(7), pen.pixels(3))
        let text = pen.text(
            words, size: 11, color: isAlarm ? pen.theme.alarm : nil, isBold: isAlarm,
            maxWidth: pen.maxWidth - 2 * insetX, maxLines: 2)
        let plate = pen.plate(width: text.width + 2 * insetX, height: text.height + 2 * insetY)
        plate.draw(text, x: insetX, y: insetY)
        return PanelArt(plate, words: [words])
    }
}
