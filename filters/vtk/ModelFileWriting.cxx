#include "ModelFile.h"

#include "SceneWriter.h"
#include "Team.h"

namespace kineflow {
namespace {

struct Output {
  explicit Output(const std::string &path) : Heap(path), Scenes(this->Heap) {}

  void PutStep(kf_skeleton *skeleton, const kf_kinship *kinship) {
    this->Act["steps"] += this->Scenes.Put(skeleton, kinship);
    for (int piece = 0; piece < skeleton->piece_count; piece++)
      this->HasPoints |= skeleton->pieces[piece].point_count > 0;
    this->Heap.Flush();
  }

  void EndAct(const kf_act_summary &summary) {
    const kf_skeleton &base = this->Scenes.ActBase();
    this->Act["window"] = summary.shape.window_steps;
    this->Act["landmarks"] =
        std::vector<int>(summary.landmarks, summary.landmarks + summary.landmark_count);
    this->Act["channels"] = Json::array();
    for (int c = 0; c < base.channel_count; c++)
      this->Act["channels"].push_back({{"dtype", base.channels[c].is_double ? "<f8" : "<f4"},
                                       {"components", base.channels[c].components},
                                       {"tuples", base.channels[c].tuples},
                                       {"moves", summary.moves[c]}});
    this->Acts.push_back(std::exchange(this->Act, NewAct()));
  }

  static Json NewAct() { return {{"steps", Json::array()}, {"records", Json::array()}}; }

  HeapWriter Heap;
  SceneWriter Scenes;
  Json Acts = Json::array(), Act = NewAct();
  bool HasPoints = false;
};

kf_model_sink SinkFor(Output &output) {
  return {[](void *context, kf_skeleton *skeleton, const kf_kinship *kinship, kf_error *error) {
            auto *to = static_cast<Output *>(context);
            return Guarded(error, [&] { to->PutStep(skeleton, kinship); });
          },
          [](void *context, kf_span record, kf_error *error) {
            auto *to = static_cast<Output *>(context);
            return Guarded(error, [&] { to->Act["records"] += Json(to->Heap.Put(record)); });
          },
          [](void *context, const kf_act_summary *act, kf_error *error) {
            return Guarded(error, [&] { static_cast<Output *>(context)->EndAct(*act); });
          },
          &output};
}

} // namespace

void WriteModelFile(const InputSeries &input, const kf_write_options &options,
                    const std::string &path, kf_progress progress) {
  Output output(path);
  Call(kf_write_model, input.Get(), &options, SinkFor(output), progress);
  const std::string index = Json({{"times", input.Times()},
                                  {"tolerance", options.tolerance},
                                  {"acts", std::move(output.Acts)},
                                  {"nodes", std::move(output.Scenes.Nodes.Entries)},
                                  {"meshes", std::move(output.Scenes.Meshes.Entries)}})
                                .dump();
  Call(kf_report, progress, 1.0);
  const bool isAnyKept = team::Largest(output.HasPoints) > 0;
  if (output.HasPoints || (!isAnyKept && team::Rank() == 0))
    output.Heap.Commit(
        PutPacked(output.Heap, index.data(), {static_cast<int64_t>(index.size()), 1, 0}));
  else
    output.Heap.Commit(std::nullopt);
}

} // namespace kineflow
