import Foundation
import HTTPMessages
import Loading
import TileCache
import TileSources
import Timelines

/// The levels that a source holds, or one of its frames, as the cache loads and refreshes them.
struct LevelSurvey: Resource {
    let name: String
    let key: String
    private(set) var policy = SourcePolicy()
    let isPinned = false
    let frame: Frame?
    private let source: any SurveyedSource

    /// Nil for a source that cannot tell.
    init?(of definition: SourceDefinition, frame: Frame?) {
        guard let source = definition.abilities.survey, let key = source.surveyKey(of: frame),
            !source.isRemote || definition.policy.caching != .offline
        else { return nil }
        name = definition.name
        self.source = source
        self.key = key
        self.frame = frame
        // Files are looked at as often as their tiles are. A remote archive's key changes with its edition.
        policy.ttl = source.isRemote ? 86400 : 1
        policy.grace = 0
        policy.timeout = definition.policy.timeout
        policy.caching = .memory
    }

    var fingerprint: String { "levels \(source.fingerprint)" }
    var isRemote: Bool { source.isRemote }

    func load(conditions: Headers, completion: @escaping @Sendable (Result<LoadReply, LoadFailure>) -> Void) {
        source.findLevels(of: frame, timeout: policy.timeout) { result in
            completion(result.map { LoadReply(.bytes(Array((try? JSONEncoder().encode($0)) ?? Data()))) })
        }
    }

    func decode(_ bytes: [UInt8]) -> [Int]? { try? JSONDecoder().decode([Int].self, from: Data(bytes)) }
}

extension SourceDefinition {
    /// Takes the levels from those of the surveys that are its own.
    mutating func adopt(_ surveys: some Sequence<(LevelSurvey, GatheredResource<[Int]?>)>) {
        var found: [String: [Int]] = [:]
        for (survey, answer) in surveys where survey.name == name {
            found[survey.frame?.token ?? ""] = answer.value ?? nil
        }
        adopt(levels: found)
    }
}
