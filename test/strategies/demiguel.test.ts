import { expect, test } from "vitest";
import { replicate } from "../../strategies/demiguel.js";
import { dataPath, describeWithData } from "../support/needs.js";

/** Table 3 of DeMiguel, Garlappi and Uppal (2009): EW, VW, MV, MIN and MIN-C. */
const PUBLISHED = {
  sp_sectors: [0.1876, 0.1444, 0.0794, 0.082, 0.0834],
  industry: [0.1353, 0.1138, 0.0679, 0.1554, 0.1425],
  international: [0.1277, 0.1239, -0.0332, 0.149, 0.1501],
  smb_hml: [0.224, 0.1138, 0.2186, 0.2493, 0.2493],
  "ff-1-factor": [0.1623, 0.1138, 0.0128, 0.2778, 0.1546],
  "ff-4-factor": [0.1753, 0.1138, 0.1841, -0.0183, 0.358],
};

describeWithData("the comparison with equal weight", () => {
  test.each(Object.entries(PUBLISHED))("has the published Sharpe ratios on %s", async (name, published) => {
    const ratios = await replicate(dataPath("../golden/demiguel", `${name}.csv`));
    expect(["EW", "VW", "MV", "MIN", "MIN-C"].map((model) => Number(ratios[model].toFixed(4)))).toEqual(
      published,
    );
  });
});
