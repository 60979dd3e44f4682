// bulletml_trace runs one BulletML file on libbulletml with no display and
// prints where the bullets are. docs/bulletml.md gives the host rules.
//
//   g++ -O2 -ffp-contract=off -Wno-deprecated-declarations bulletml_trace.cpp -lbulletml
//
// Exit status: 0 ok, 1 usage, 2 load error, 3 run error, 4 too many bullets.
#include <cstdio>
#include <cstdlib>

#include <bulletml/bulletmlparser.h>
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr double kRad = 3.14159265358979323846 / 180;
constexpr double kEmitterX = 0, kEmitterY = 128;
constexpr double kPlayerX = 0, kPlayerY = -176;
constexpr double kLimitX = 384 / 2 + 64, kLimitY = 448 / 2 + 64;

struct Options {
  long ticks = 600, every = 60, maxBullets = 200000;
  double rank = 0.5, rand = 0.5;
  double emitterDir = 180, emitterSpeed = 0;
  bool bench = false;
  const char* file = nullptr;
};

struct TooMany {};

struct Body {
  double x, y;
  double dir, speed;      // degrees clockwise from up; units per tick
  double ax = 0, ay = 0;  // velocity added by <accel>; ay points down
  double vx = 0, vy = 0;  // dir and speed as a vector, valid unless stale
  bool stale = true, dead = false;
  std::unique_ptr<BulletMLRunner> script;  // null for a plain bullet
  Body(double x, double y, double d, double s) : x(x), y(y), dir(d), speed(s) {}
};

struct World {
  Options opt;
  int tick = 0;
  long fired = 0;
  std::vector<std::unique_ptr<Body>> bullets;  // oldest first

  Body& spawn(const Body& parent, double dir, double speed) {
    if (static_cast<long>(bullets.size()) >= opt.maxBullets) throw TooMany{};
    fired++;
    bullets.push_back(std::make_unique<Body>(parent.x, parent.y, dir, speed));
    return *bullets.back();
  }
};

class Script : public BulletMLRunner {
 public:
  template <class Source>
  Script(Source* src, World& w, Body& b) : BulletMLRunner(src), w_(w), b_(b) {}

  int getTurn() override { return w_.tick; }
  double getRank() override { return w_.opt.rank; }
  double getRand() override { return w_.opt.rand; }
  double getDefaultSpeed() override { return 1; }
  double getBulletDirection() override { return b_.dir; }
  double getBulletSpeed() override { return b_.speed; }
  double getBulletSpeedX() override { return b_.ax; }
  double getBulletSpeedY() override { return b_.ay; }
  double getAimDirection() override {
    double d = std::atan2(kPlayerX - b_.x, kPlayerY - b_.y) / kRad;
    return d < 0 ? d + 360 : d;
  }
  void doChangeDirection(double d) override { b_.dir = d, b_.stale = true; }
  void doChangeSpeed(double s) override { b_.speed = s, b_.stale = true; }
  void doAccelX(double v) override { b_.ax = v; }
  void doAccelY(double v) override { b_.ay = v; }
  void doVanish() override { b_.dead = true; }
  void createSimpleBullet(double d, double s) override { w_.spawn(b_, d, s); }
  void createBullet(BulletMLState* st, double d, double s) override {
    Body& child = w_.spawn(b_, d, s);
    child.script = std::make_unique<Script>(st, w_, child);
  }

 private:
  World& w_;
  Body& b_;
};

// step advances one tick and returns how many bullets it updated.
size_t step(World& w, Body& emitter) {
  if (!emitter.dead) emitter.script->run();
  // The list grows during the loop, so newborns run and move in this tick.
  for (size_t i = 0; i < w.bullets.size(); i++) {
    Body& b = *w.bullets[i];
    if (b.script) b.script->run();
    if (b.stale) {
      b.vx = std::sin(b.dir * kRad) * b.speed;
      b.vy = std::cos(b.dir * kRad) * b.speed;
      b.stale = false;
    }
    b.x += b.vx + b.ax;
    b.y += b.vy - b.ay;
    if (!(std::fabs(b.x) <= kLimitX && std::fabs(b.y) <= kLimitY)) b.dead = true;
  }
  size_t updated = w.bullets.size();
  w.bullets.erase(std::remove_if(w.bullets.begin(), w.bullets.end(),
                                 [](const auto& b) { return b->dead; }),
                  w.bullets.end());
  return updated;
}

bool parseArgs(int argc, char** argv, Options& o) {
  for (int i = 1; i < argc; i++) {
    std::string a = argv[i];
    if (a == "--bench") {
      o.bench = true;
    } else if (a.rfind("--", 0) != 0) {
      if (o.file) return false;
      o.file = argv[i];
    } else {
      if (++i == argc) return false;
      char* end;
      double v = std::strtod(argv[i], &end);
      if (end == argv[i] || *end || !(std::fabs(v) < 1e9)) return false;
      if (a == "--ticks") o.ticks = v;
      else if (a == "--every") o.every = v;
      else if (a == "--rank") o.rank = v;
      else if (a == "--rand") o.rand = v;
      else if (a == "--max-bullets") o.maxBullets = v;
      else if (a == "--emitter-dir") o.emitterDir = v;
      else if (a == "--emitter-speed") o.emitterSpeed = v;
      else return false;
    }
  }
  return o.file && o.ticks >= 0 && o.every > 0;
}

double cpuNs() {
  timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

}  // namespace

int main(int argc, char** argv) {
  World w;
  const Options& o = w.opt;
  if (!parseArgs(argc, argv, w.opt)) {
    std::fputs("usage: bulletml_trace [--ticks 600] [--every 60] [--rank 0.5] [--rand 0.5]\n"
               "         [--emitter-dir 180] [--emitter-speed 0] [--max-bullets 200000]\n"
               "         [--bench] FILE.xml\n", stderr);
    return 1;
  }

  BulletMLParserTinyXML parser(o.file);
  try {
    parser.build();
  } catch (const std::exception& e) {
    std::fprintf(stderr, "load error: %s\n", e.what());
    return 2;
  }

  Body emitter(kEmitterX, kEmitterY, o.emitterDir, o.emitterSpeed);
  emitter.script = std::make_unique<Script>(static_cast<BulletMLParser*>(&parser), w, emitter);

  size_t bulletTicks = 0, peak = 0;
  if (!o.bench) std::puts("tick,x,y");
  double start = cpuNs();
  try {
    for (w.tick = 1; w.tick <= o.ticks; w.tick++) {
      bulletTicks += step(w, emitter);
      peak = std::max(peak, w.bullets.size());
      if (o.bench || w.tick % o.every) continue;
      for (const auto& b : w.bullets) std::printf("%d,%.6f,%.6f\n", w.tick, b->x, b->y);
    }
  } catch (const TooMany&) {
    std::fprintf(stderr, "more than %ld bullets at tick %d\n", o.maxBullets, w.tick);
    return 4;
  } catch (const std::exception& e) {
    std::fprintf(stderr, "run error at tick %d: %s\n", w.tick, e.what());
    return 3;
  }
  double ns = cpuNs() - start;
  if (o.bench)
    std::printf("ns_per_bullet_tick=%.2f bullet_ticks=%zu fired=%ld peak=%zu total_ns=%.0f\n",
                bulletTicks ? ns / bulletTicks : 0.0, bulletTicks, w.fired, peak, ns);
  return 0;
}
