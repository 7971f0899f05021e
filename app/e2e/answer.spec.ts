import { expect, test } from "./site";

const OK = /: ok\./;
const FAILS = /: fails\./;
const UNKNOWN = /: unknown\./;

test("the driver decides whether the JIT saves an old toolkit", async ({ home }) => {
  await home.open("?cuda=12.6&gpu=sm_120");
  await expect(home.stages).toHaveText([OK, FAILS, UNKNOWN, UNKNOWN]);
  await home.search(home.driver, "570.86.15");
  await expect(home.stages).toHaveText([OK, FAILS, OK, OK]);
  await home.search(home.driver, "560");
  await expect(home.stages).toHaveText([OK, FAILS, FAILS, FAILS]);
  await home.search(home.driver, "");
  await expect(home.stages).toHaveText([OK, FAILS, UNKNOWN, UNKNOWN]);
});

test("the OpenXLA example shows where the patch helps and where it does not", async ({ home }) => {
  await home.open();
  await home.example.selectOption("xla");
  await expect(home.version).toHaveText("PTX 8.5");
  await expect(home.stages.first()).toHaveText(FAILS);
  await home.policy.selectOption("xla-48532");
  await expect(home.version).toHaveText("PTX 8.7");
  await expect(home.stages.first()).toHaveText(OK);
  await home.search(home.gpu, "sm_121");
  await expect(home.stages.first()).toHaveText(FAILS);
});

test("trying a piece of advice sets the pickers", async ({ home }) => {
  await home.open("?cuda=13.0&gpu=sm_70");
  const advice = home.answer.getByRole("listitem").filter({ hasText: "Use CUDA 12.9" });
  await advice.getByRole("button").click();
  await expect(home.toolkit).toHaveValue("12.9");
  await expect(home.stages).toHaveText([OK, OK, UNKNOWN, OK]);
});

test("trying an older target's PTX keeps the GPU, and shows how it runs there", async ({ home, page }) => {
  await home.open("?cuda=12.6&gpu=sm_120");
  const advice = home.answer.getByRole("listitem").filter({ hasText: "ship PTX for sm_90" });
  await advice.getByRole("button").click();
  await expect(home.gpu).toHaveValue("sm_120");
  await expect(page.getByRole("list", { name: "Your GPUs" })).toContainText("JITs the compute_90 PTX");
});

test("a cubin that the driver cannot load does not count as working", async ({ home }) => {
  await home.open("?cuda=13.0&gpu=sm_120&driver=570");
  await expect(home.stages).toHaveText([OK, OK, FAILS, FAILS]);
  await expect(home.answer).toContainText("Builds, but not for this driver");
});

test("an unknown GPU is named, and changes nothing", async ({ home, page }) => {
  await home.open("?gpu=sm_86");
  await home.search(home.gpu, "toaster");
  await expect(page.getByText("toaster is not a known GPU")).toBeVisible();
  await home.gpu.press("Escape");
  await expect(home.gpu).toHaveValue("sm_86");
});
