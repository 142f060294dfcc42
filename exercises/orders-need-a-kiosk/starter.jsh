// = No orders for a closed kiosk
//
// `file` holds orders of the kiosk `storeId`, and is written but not committed. This method should
// append it to `orders` and return true if that kiosk is in `stores`. If it is not, the method
// should commit nothing and return false.
//
// It looks right, and yet orders have turned up for kiosks that another team had just deleted. Mend
// it, so that the kiosk is in `stores` at the very moment at which the orders go in.
//
// Rivals append to `orders` and change `stores` in any way, up to three times in a row. As long as
// the kiosk stays, the orders must get in all the same, exactly once. Leave the rows of `stores` as
// they are, and keep all that the rivals committed. `stores` always has a snapshot.
//
// If the outcome of your commit is unknown, find it out, or let `CommitStateUnknownException` out.

import org.apache.iceberg.*;
import org.apache.iceberg.catalog.*;
import org.apache.iceberg.exceptions.*;
import org.apache.iceberg.rest.RESTCatalog;
import workbook.kit.Rows;

boolean hasKiosk(Table stores, int storeId) {
  return Rows.read(stores).stream().
      anyMatch(row -> row.getField("store_id").equals(storeId));
}

boolean appendIfOpen(
    RESTCatalog catalog, TableIdentifier stores, TableIdentifier orders,
    int storeId, DataFile file) {
  if (!hasKiosk(catalog.loadTable(stores), storeId)) {
    return false;
  }
  catalog.loadTable(orders).newAppend().appendFile(file).commit();
  return true;
}
