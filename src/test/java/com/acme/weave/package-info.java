/** Classes to select and instrument. They lie outside the product's packages, which are refused. */
package com.acme.weave;
