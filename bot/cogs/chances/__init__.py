"""“Can I still make it?”"""
