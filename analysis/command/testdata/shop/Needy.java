// clang-format off
package shop;

import lib.Base;
import lib.Library;
import lib.Library.Part;

/** Depends on the package lib. */
class Needy extends Base {
  Object field = new Library();

  Part[] make(Part part, int n) {
    Library.call(new Part() {
      Object inside = new int[n];
    });
    Runnable later = () -> part.use(new Object() {});
    part.use(new java.util.ArrayList<Part>(), "n is " + part.size());
    Object other = new Base() {
      Object more() {
        return new lib.Library.Part();
      }
    };
    return new Part[n];
  }
}
