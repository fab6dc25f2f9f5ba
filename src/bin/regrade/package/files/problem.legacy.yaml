name: @@title@@
uuid: @@uuid@@
source: regrade
license: permission
rights_owner: The regrade contributors
