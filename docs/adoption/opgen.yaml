layout: ops-math
