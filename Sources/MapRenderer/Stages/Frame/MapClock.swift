import Foundation
import Scene
import Support
import TileCache
import Timelines

/// Resolves a scene's times to frames, against one reading of the clock and of each list.
struct MapClock {
    @Boxed private var scene: Scene
    let now = Date.now
    private let lists: [String: GatheredResource<FrameList>]
    /// The times of a loop's frames, newest first and then from the oldest; empty for a still image.
    private var loop: [Date] = []
    private var reachesForecast = false
    /// Why a loop is shorter than was asked for.
    private(set) var shortfall: String?

    var frameCount: Int { max(1, loop.count) }

    init(_ resolved: ResolvedScene) throws(RenderError) {
        _scene = resolved.$scene
        lists = resolved.frameLists
        guard scene.frames > 1 else { return }
        guard let leader = resolved.sources.first(where: { $0.definition.timeline != nil && $0.time == nil }) else {
            throw .invalid(
                "frames", "frames is \(scene.frames), but a loop needs an overlay with time and no time: of its own.")
        }
        guard let list = try list(of: leader), let newest = list.frame(for: scene.time, now: now) else {
            return
        }
        // Outlook shows only the first frame, so that is the newest.
        loop = [newest.time] + list.frames(endingAt: newest, count: scene.frames).dropLast().map(\.time)
        reachesForecast = list.isForecast(newest, now: now)
        if loop.count < scene.frames {
            shortfall = "\(leader.name): only \(loop.count) of \(scene.frames) frames exist"
        }
    }

    /// Nil for a source without time.
    func frames(of source: ResolvedScene.Source) throws(RenderError) -> FrameChoice? {
        guard let timeline = source.definition.timeline, let state = lists[source.name] else { return nil }
        let ownTime = source.time
        let time = ownTime ?? scene.time
        let list = try list(of: source)
        if let list, let first = list.first, list.frame(for: time, now: now) == nil {
            let last = list.latest(now: now) ?? first
            throw .invalid(
                ownTime == nil ? "time" : "overlay",
                "time is \(Timestamp.text(time.date(now: now))), before the first frame of '\(source.name)'; "
                    + "use \(Timestamp.text(first.time)) to \(Timestamp.text(last.time)).")
        }
        let request = FrameChoice.Request(
            time: time, earlier: ownTime == nil ? Array(loop.dropFirst()) : [], reachesForecast: reachesForecast,
            maxAge: scene.maxAge)
        var choice = FrameChoice(request, timeline: timeline, list: list, fault: state.fault, now: now)
        // A stall takes nothing from a map of an earlier time, or of a run that is named.
        if let feed = timeline.feedHealth(of: state.value, now: now), !source.options.run.isPinned {
            let ageThen = feed.age + min(0, time.date(now: now).timeIntervalSince(now))
            if ageThen > max(feed.allowedAge, scene.maxAge ?? 0) { choice.stalledFeed = feed }
        }
        return choice
    }

    /// The frames that a layer chooses from: its source's, or those of the run that it names.
    func list(of source: ResolvedScene.Source) throws(RenderError) -> FrameList? {
        guard let list = lists[source.name]?.value, list.first != nil, source.options.run != .latest else {
            return lists[source.name]?.value
        }
        let asked = source.options.run.date(now: now)
        if let past = source.nowcastTimeline?.list(list, asAt: asked),
            past.start == asked || !source.options.run.isPinned
        {
            return past.list
        }
        let runs = list.runs
        if let run = runs.last(where: { source.options.run.isPinned ? $0 == asked : $0 <= asked }) {
            return list.only(run: run)
        }
        let newest = runs.suffix(4).map(Timestamp.text).joined(separator: ", ")
        let advice = runs.isEmpty ? "it has no forecasts" : "its newest are \(newest)"
        throw .invalid("overlay", "'\(source.name)' has no run of \(Timestamp.text(asked)); \(advice).")
    }
}
