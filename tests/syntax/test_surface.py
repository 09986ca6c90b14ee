"""Each case lists all that its file offers, so what must not be found is checked too."""

import pytest

from truth_git.evidence.syntax import outline

CASES = {
    "flask.py": (
        """
bp = Blueprint("shop", __name__, url_prefix="/shop")
moved = Blueprint("old", __name__, url_prefix="/old")
@bp.route("/cart", methods=["GET", "post"])
def cart(): pass
@bp.route("/any", methods=["GET", EXTRA])
def anything(): pass
@moved.route("/x")
def x(): pass
@mock.patch("os.path")
def test_x(): client.get("/cart")
# @app.get("/commented")
app.register_blueprint(moved, url_prefix="/new")
""",
        "route GET,POST /shop/cart; route /shop/any; route GET /new/x",
    ),
    "fastapi.py": (
        """
router = APIRouter(prefix="/orders")
@router.post("/{id}/refund")
async def refund(): pass
@router.get("")
async def listing(): pass
@app.get(f"/{computed}")
async def computed(): pass
@app.delete("/top")
async def top(): pass
app.include_router(router, prefix="/v1")
""",
        "route POST /v1/orders/{id}/refund; route GET /v1/orders; route DELETE /top",
    ),
    "ring.py": (
        "a = APIRouter()\nb = APIRouter()\n@a.get('/x')\ndef x(): pass\na.include_router(b)\nb.include_router(a)\n",
        "route GET /x",
    ),
    "urls.py": (
        """
from django.urls import path
urlpatterns = [
    path("items/<int:pk>/", views.item),
    re_path(r"^old/$", views.old),
    path("api/", include([path("users/", views.users)])),
    path("blog/", include("blog.urls")),
]
""",
        "route /items/<int:pk>/; route /old/; route /api/users/",
    ),
    "cli.py": (
        """
import click, typer
parser.add_argument("-n", "--count", default=3, help="--not-a-flag")
parser.add_argument("positional")
parser.addoption("--slow", action="store_true")
sub.add_parser("sync")
@click.group()
def cli(): pass
@cli.command()
@click.option("--color/--no-color", default=True)
def show_all(): pass
@cli.command("ls")
def listing(dry_run: bool = typer.Option(False), top: Annotated[int, typer.Option("--limit")] = 9): pass
""",
        "flag -n=3; flag --count=3; flag --slow; subcommand sync; subcommand show-all; flag --color=True; "
        "flag --no-color=True; subcommand ls; flag --dry-run=False; flag --limit=9",
    ),
    "env.py": (
        """
a = os.environ["A"]
b = os.getenv("B", "5")
c = os.environ.get("C") or "x"
if "D" in os.environ and "E" not in os.environ: pass
os.environ["WRITTEN"] = "1"
settings.get("OTHER")
""",
        'env A; env B="5"; env C="x"; env D; env E',
    ),
    "express.js": (
        """
const router = express.Router();
router.post("/refund", auth, handler);
router.route("/item").get(show).put(update);
app.use("/v1", auth, router);
app.get("/health", (req, res) => res.send("ok"));
app.get("env");
axios.post("/elsewhere", data);
request(app).get("/health");
const port = process.env.PORT || 3000, key = process.env["KEY"];
process.env.WRITTEN = "1";
""",
        "route POST /v1/refund; route GET /v1/item; route PUT /v1/item; route GET /health; env PORT=3000; env KEY",
    ),
    "nest.ts": (
        'import "@nestjs/common";\n@Controller("cats")\nexport class C {\n@Get() all() {}\n@Post(":id") one() {}\n}',
        "route GET /cats; route POST /cats/:id",
    ),
    "cli.ts": (
        """
import "commander"; import "yargs";
program.command("serve <dir>").option("-p, --port <n>", "the port", 80).option("--jobs <n>", "jobs", parseInt);
yargs.option("depth", { default: 2 });
""",
        "subcommand serve; flag -p=80; flag --port=80; flag --jobs; flag --depth=2",
    ),
    "routes.go": (
        """package main
import "github.com/go-chi/chi"
func routes(r *gin.Engine) {
    mux.HandleFunc("POST /refund", refund)
    m.HandleFunc("/g", g).Methods(http.MethodPut, "GET")
    v1 := r.Group("/v1")
    admin := v1.Group("/admin")
    admin.DELETE("/users/:id", remove)
    r.Route("/a", func(r chi.Router) {
        r.Route("/b", func(r chi.Router) { r.With(auth).Get("/c", c) })
        r.Put("/", a)
    })
    client.Post("/elsewhere", kind, body)
}
func other(v1 *gin.RouterGroup) { v1.GET("/plain", plain) }
""",
        "route POST /refund; route PUT,GET /g; route DELETE /v1/admin/users/:id; route GET /a/b/c; route PUT /a; "
        "route GET /plain",
    ),
    "cli.go": (
        """package main
var rootCmd = &cobra.Command{Use: "tool"}
var syncCmd = &cobra.Command{Use: "sync [dir]"}
func init() {
    syncCmd.Flags().IntVarP(&jobs, "jobs", "j", 4, "usage")
    syncCmd.PersistentFlags().Bool("force", false, "usage")
    syncCmd.Flags().StringP("out", "", "a.txt", "usage")
    syncCmd.Flags().CountP("verbose", "v", "usage")
    flag.Int("port", 80, "usage")
    log.Info(zap.String("key", "value"), os.Getenv("HOME"))
}
""",
        'subcommand sync; flag --jobs=4; flag -j=4; flag --force=false; flag --out="a.txt"; flag --verbose; flag -v; '
        "flag -port=80; flag --port=80; env HOME",
    ),
    "web.rs": (
        """
use actix_web::get;
fn api() -> Router { Router::new().route("/users", get(list).post(create)) }
fn app() -> Router {
    let admin = Router::new().route("/stats", routing::get(stats));
    Router::new().nest("/api", api()).nest("/admin", admin).route("/health", any(health))
}
fn actix() {
    App::new().service(web::scope("/v1").route("/a", web::post().to(a))
        .service(web::resource("/b").route(web::get().to(b))));
}
#[get("/index")]
async fn index() {}
""",
        "route GET,POST /api/users; route GET /admin/stats; route /health; route POST /v1/a; route GET /v1/b; "
        "route GET /index",
    ),
    "cli.rs": (
        """
struct Args {
    /// How many.
    #[arg(short, long, default_value_t = 4, env = "JOBS")]
    max_jobs: u8,
    #[arg(long = "out", default_value_t = Format::Json)]
    format: Format,
}
#[derive(Subcommand)]
enum Commands { DryRun, #[command(name = "ls")] List, #[command(flatten)] More(More) }
fn main() {
    Command::new("tool").subcommand(Command::new("sync").arg(Arg::new("n").long("count").default_value("3")));
    let url = std::env::var("URL").unwrap_or_else(|_| "local".to_string());
}
""",
        "flag -m=4; flag --max-jobs=4; env JOBS=4; flag --out; subcommand dry-run; subcommand ls; subcommand sync; "
        'flag --count="3"; env URL="local"',
    ),
    "routes.rb": (
        """
Rails.application.routes.draw do
  namespace :api do
    post "refund", to: "orders#refund"
    resources :users do
      member do
        get :posts
      end
      get "avatar"
    end
  end
  match "/m", to: "a#b", via: [:get, :put]
end
""",
        "route POST /api/refund; route /api/users; route GET /api/users/:id/posts; "
        "route GET /api/users/:user_id/avatar; route GET,PUT /m",
    ),
    "cli.rb": (
        'OptionParser.new { |o| o.on("-v", "--[no-]verbose", "Be loud") }\nENV.fetch("A", 1)\nENV["B"] = "x"\n',
        "flag -v; flag --verbose; flag --no-verbose; env A=1",
    ),
    "Api.java": (
        """
@RequestMapping("/v1")
class Api {
    @PostMapping("/refund") void refund() {}
    @GetMapping void all() {}
    @RequestMapping(path = "/x", method = {RequestMethod.PUT}) void x() { System.getenv("HOME"); }
    @Option(names = {"-n", "--count"}, defaultValue = "3") int count;
}
""",
        'route POST /v1/refund; route GET /v1; route PUT /v1/x; env HOME; flag -n="3"; flag --count="3"',
    ),
    "Api.kt": (
        '@RestController\n@RequestMapping("/v1")\nclass Api {\n    @GetMapping("/a")\n    fun a() = 1\n}\n',
        "route GET /v1/a",
    ),
    "Ktor.kt": (
        'import io.ktor.server.x\nfun f() {\n route("/v1") {\n  post("/a") {\n   x()\n  }\n }\n}',
        "route POST /v1/a",
    ),
    "Api.cs": (
        '[Route("api")] class C { [HttpPost("refund")] void R() { app.MapGroup("/v2").MapGet("/a", H); } }',
        "route POST /api/refund; route GET /api/v2/a",
    ),
    "web.php": (
        "<?php Route::prefix('v1')->group(function () { Route::post('/refund', $h); }); env('DEBUG', false);",
        "route POST /v1/refund; env DEBUG=false",
    ),
    "main.c": (
        '#include <getopt.h>\nstruct option o[] = {{"jobs", required_argument, 0, 1}};\nvoid f() { getenv("HOME"); }',
        "flag --jobs; env HOME",
    ),
    "Cli.swift": (
        "import ArgumentParser\nstruct C {\n@Option var maxJobs = 4\n@Flag var quiet: Bool\n@Flag var mode: Mode\n}",
        "flag --max-jobs=4; flag --quiet",
    ),
    "run.sh": ('port="${PORT:-8080}"\n: "${TOKEN:?missing}"\necho "$port ${local:-1}"\n', "env PORT=8080; env TOKEN"),
}


def described(each):
    words = filter(None, [each.kind, ",".join(each.methods), each.name])
    return " ".join(words) + (f"={each.default}" if each.default else "")


@pytest.mark.parametrize("path", CASES)
def test_surface(path):
    source, expected = CASES[path]
    assert sorted(map(described, outline(path, source.encode()).surface)) == sorted(expected.split("; "))


def test_a_flag_is_cited_at_the_line_of_its_name():
    (flag,) = outline("a.py", b'parser.add_argument(\n    "--count",\n)\n').surface
    assert flag.line == 2
